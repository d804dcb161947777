"""Everything about the workforces on one screen. It costs the same however many proposals there are."""

from collections import Counter

from sbtui.context.work_graph import ProjectSummary, work_graph
from sbtui.core.evidence import OWNER
from sbtui.core.model import Record
from sbtui.notes.generated import emptied_workforces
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
    """Of proposals, lessons and drafts, by status."""
    workforces: list[Standing]
    recent_runs: list[Run]
    pending_proposals: list[Item]
    pending_lessons: list[Item]
    projects: list[ProjectSummary]
    notices: list[str]
    """What the projects' figures leave out, such as a source that is missing."""


def dashboard(workforce_id: str | None = None) -> Dashboard:
    workforces = [find_workforce(workforce_id)] if workforce_id else list_workforces().workforces
    totals = {category: Counter[str]() for category in ("proposal", "lesson", "draft")}
    proposed = Counter[str]()
    for category, status, project_id, count in store.totals(workforce_id):
        totals[category][status] += count
        if (category, status) == ("proposal", "proposed"):
            proposed[project_id] += count
    pending = Counter(
        {(row.workforce_id, row.category): row.count for row in store.counts() if row.status == "proposed"}
    )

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

    graph = work_graph(OWNER, detail="summary")
    for project in graph.projects:
        project.proposals = proposed[project.id]
    if emptied_workforces():
        from sbtui.work.workforce.pages import refill_emptied

        refill_emptied()
    return Dashboard(
        counts={f"{category}s": dict(counts) for category, counts in totals.items()},
        workforces=list(map(standing, workforces)),
        recent_runs=store.latest_runs(workforce_id, SHOWN),
        pending_proposals=store.list_items("proposal", workforce_id, "proposed", limit=SHOWN),
        pending_lessons=store.list_items("lesson", workforce_id, "proposed", limit=SHOWN),
        projects=graph.projects,
        notices=graph.notices,
    )
