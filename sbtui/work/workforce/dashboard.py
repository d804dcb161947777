"""Everything about the workforces on one screen. It costs the same however many proposals there are."""

from collections import Counter

from sbtui.context.work_graph import ProjectSummary, work_graph
from sbtui.core.evidence import OWNER
from sbtui.core.model import Record
from sbtui.store import workforces as store
from sbtui.store.workforces import Item, Run
from sbtui.work.workforce.catalog import Workforce, find_workforce, list_workforces

SHOWN = 10


class Standing(Record):
    id: str
    title: str
    schedule: str
    state: str
    pending_proposals: int
    pending_lessons: int
    last_run: Run | None


class Dashboard(Record):
    counts: dict[str, dict[str, int]]
    """Of proposals, lessons and drafts, by status. What two workforces found counts for each."""
    workforces: list[Standing]
    recent_runs: list[Run]
    pending_proposals: list[Item]
    pending_lessons: list[Item]
    projects: list[ProjectSummary]


def dashboard(workforce_id: str | None = None) -> Dashboard:
    workforces = [find_workforce(workforce_id)] if workforce_id else list_workforces().workforces
    totals = {category: Counter[str]() for category in ("proposal", "lesson", "draft")}
    pending = Counter[tuple[str, str]]()
    for row in store.counts():
        if workforce_id in (None, row.workforce_id):
            totals[row.category][row.status] += row.count
            pending[row.workforce_id, row.category] += row.count * (row.status == "proposed")

    def standing(workforce: Workforce) -> Standing:
        return Standing(
            id=workforce.id,
            title=workforce.title,
            schedule=workforce.spec.schedule if workforce.spec else "",
            state=workforce.state,
            pending_proposals=pending[workforce.id, "proposal"],
            pending_lessons=pending[workforce.id, "lesson"],
            last_run=next(iter(store.latest_runs(workforce.id, 1)), None),
        )

    projects, proposed = work_graph(OWNER, proposals=False).projects, store.proposals_by_project(workforce_id)
    for project in projects:
        project.proposals = proposed.get(project.id, 0)
    return Dashboard(
        counts={f"{category}s": dict(counts) for category, counts in totals.items()},
        workforces=list(map(standing, workforces)),
        recent_runs=store.latest_runs(workforce_id, SHOWN),
        pending_proposals=store.list_items("proposal", workforce_id, "proposed", limit=SHOWN),
        pending_lessons=store.list_items("lesson", workforce_id, "proposed", limit=SHOWN),
        projects=projects,
    )
