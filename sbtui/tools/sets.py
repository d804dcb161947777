"""The tool sets, by name. Nothing here loads a tool."""

from sbtui.core.errors import UsageError
from sbtui.core.text import did_you_mean

# Each tool as `module.name`, in sbtui.tools.
TOOL_SETS: dict[str, list[str]] = {
    "research": [
        "research.local_search",
        "files.reading.read_file",
        "files.reading.grep",
        "research.list_notes",
        "research.open_loops",
        "research.decisions",
        "research.backlinks",
        "chats.search_chats",
    ],
    "projects": ["projects.project_brief", "projects.work_graph", "reports.tool.report"],
    "workflow": [
        "plans.update_plan",
        "guidance.loading.load_skill",
        "chats.remember",
        "files.editing.write_file",
        "files.editing.edit_file",
        "vault.moving.move_note",
        "vault.tasks.complete_task",
        "vault.deciding.record_decision",
    ],
    "code": [
        "files.reading.read_file",
        "files.reading.list_files",
        "files.reading.grep",
        "files.editing.write_file",
        "files.editing.edit_file",
        "files.editing.delete_file",
        "commands.shell.shell_exec",
        "commands.shell.run_script",
        "commands.shell.install_library",
        "commands.codex.delegate_code",
        "commands.output.read_output",
    ],
    "git": [
        "git.reading.git_status",
        "git.reading.git_diff",
        "git.reading.git_log",
        "git.commit.git_commit",
        "commands.output.read_output",
    ],
    "testing": ["commands.shell.run_tests", "commands.output.read_output"],
    "connectors": ["web.connectors.http_request", "web.connectors.download_file"],
    "mcp": [],  # whatever the servers offer
}
WEB_TOOLS = ["web.browsing.web_search", "web.browsing.web_fetch"]
"""Part of `research`, unless the web is off."""
READ_TOOLS = {
    *TOOL_SETS["research"],
    *TOOL_SETS["projects"],
    "plans.update_plan",
    "guidance.loading.load_skill",
    "files.reading.list_files",
    "git.reading.git_status",
    "git.reading.git_diff",
    "git.reading.git_log",
    "commands.output.read_output",
}
"""All that a read-only session is offered. The policy, not this list, is what keeps it read-only."""
MCP_PREFIX = "mcp__"


def check_tool_sets(names: list[str]) -> None:
    for name in names:
        if name not in TOOL_SETS:
            hint = did_you_mean(name, TOOL_SETS) or f" Choose from {', '.join(TOOL_SETS)}."
            raise UsageError(f"There is no tool set named {name}.{hint}")
