"""Reports: read-only looks through the notes and records for what needs the user. They need no model."""

from importlib import import_module

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.findings import ReportScope
from sbtui.core.text import did_you_mean
from sbtui.tools.base import Prepared, Tool, ToolContext

_BY_MODULE = {
    "portfolio": "project_state overdue_work stale_work project_risks project_lessons",
    "customers": "customer_promises customer_follow_ups customer_lessons",
    "briefing": "waiting_approvals background_sessions todays_priorities pending_proposals",
    "garden": "stale_notes missing_sources memory_review",
    "links": "broken_links",
    "quality": "failed_turns failing_tools flagged_citations unanswered_questions search_regressions",
    "integrations": "provider_readiness connector_readiness mcp_changes",
    "shiproom": "release_readiness docs_lag test_plan",
    "week": "research_agenda content_ideas operations_week developer_support",
    "guardrails": "guardrail_review",
    "posts": "post_drafts",
}
REPORTS = {name: module for module, names in _BY_MODULE.items() for name in names.split()}


class NamedReport(ReportScope):
    name: str = Field(json_schema_extra={"enum": [*REPORTS]})


def load_report(name: str) -> Tool[ReportScope]:
    if name not in REPORTS:
        raise SbError(f"There is no report named {name}.{did_you_mean(name, REPORTS)}")
    tool: Tool[ReportScope] = getattr(import_module(f"{__name__}.{REPORTS[name]}"), name)
    return tool


def _prepare(given: NamedReport, context: ToolContext) -> Prepared:
    return load_report(given.name).prepare(given, context)


# One tool stands for them all in a chat, where a description of each would be paid for at every step.
report = Tool(
    "report", "Run a read-only report of what needs the user, with evidence.", NamedReport, _prepare, "side by side"
)
