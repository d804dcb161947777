"""The reports as tools."""

from importlib import import_module

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.findings import ReportScope
from sbtui.core.text import did_you_mean
from sbtui.tools.base import Prepared, Tool, ToolContext
from sbtui.tools.reports import REPORTS


class NamedReport(ReportScope):
    name: str = Field(json_schema_extra={"enum": [*REPORTS]})


def load_report(name: str) -> Tool[ReportScope]:
    if name not in REPORTS:
        raise SbError(f"There is no report named {name}.{did_you_mean(name, REPORTS)}")
    tool: Tool[ReportScope] = getattr(import_module(f"{__package__}.{REPORTS[name]}"), name)
    return tool


def _prepare(given: NamedReport, context: ToolContext) -> Prepared:
    return load_report(given.name).prepare(given, context)


# One tool stands for them all in a chat, where a description of each would be paid for at every step.
report = Tool(
    "report", "Run a read-only report of what needs the user, with evidence.", NamedReport, _prepare, "side by side"
)
