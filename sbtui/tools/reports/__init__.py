"""Reports: read-only looks through the notes and records for what needs the user. They need no model."""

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


def reports_among(allowed_tools: list[str]) -> list[str]:
    """A skill's `allowed-tools` may also name the tools of other programs."""
    return [name for name in dict.fromkeys(allowed_tools) if name in REPORTS]
