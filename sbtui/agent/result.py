"""The result object: how a turn went, for scripts. The names it shares with Claude Code mean the same there."""

from typing import Literal

from sbtui.core import events as ev
from sbtui.core.evidence import CitationStatus
from sbtui.core.model import Record
from sbtui.core.usage import Usage

_SUBTYPES: dict[ev.TurnStatus, str] = {
    "done": "success",
    "max_steps": "error_max_turns",
    "paused": "error_max_budget_usd",
}


class ResultUsage(Record):
    input_tokens: int = 0
    """Without the tokens read from or written to the cache."""
    output_tokens: int = 0
    cache_read_input_tokens: int = 0
    cache_creation_input_tokens: int = 0
    estimated: bool = False

    @classmethod
    def of(cls, usage: Usage) -> "ResultUsage":
        return cls(
            input_tokens=usage.prompt_tokens - usage.cached_tokens - usage.cache_write_tokens,
            output_tokens=usage.completion_tokens,
            cache_read_input_tokens=usage.cached_tokens,
            cache_creation_input_tokens=usage.cache_write_tokens,
            estimated=usage.estimated,
        )


class LocalCitation(Record):
    n: int
    path: str
    anchor: str
    line: int
    end_line: int
    status: CitationStatus


class WebCitation(Record):
    n: int
    title: str
    url: str
    status: CitationStatus


class FlaggedCitation(Record):
    marker: str
    status: CitationStatus
    reason: str


class Result(Record):
    type: Literal["result"] = "result"
    subtype: str = "success"
    is_error: bool = False
    result: str
    errors: list[str] = []
    session_id: str
    status: ev.TurnStatus = "done"
    provider: str
    model: str
    num_turns: int = 0
    """Calls to a model."""
    duration_ms: int = 0
    usage: ResultUsage
    total_cost_usd: float | None = 0.0
    permission_denials: list[ev.Denial] = []
    local_citations: list[LocalCitation] = []
    web_citations: list[WebCitation] = []
    citation_warnings: list[FlaggedCitation] = []
    withheld: int = 0


def result_of(session_id: str, end: ev.TurnEnd) -> Result:
    cited = [(citation.passage, citation.status) for citation in end.citations]
    return Result(
        subtype=_SUBTYPES.get(end.status, "error_during_execution"),
        is_error=end.status != "done",
        result=end.text,
        errors=[end.reason] if end.reason else [],
        session_id=session_id,
        num_turns=end.steps,
        usage=ResultUsage.of(end.usage),
        total_cost_usd=end.usage.cost_usd,
        permission_denials=end.denials,
        local_citations=[
            LocalCitation(**passage.model_dump(include=set(LocalCitation.model_fields)), status=status)
            for passage, status in cited
            if passage.kind == "note"
        ],
        web_citations=[
            WebCitation(n=passage.n, title=passage.title, url=passage.path, status=status)
            for passage, status in cited
            if passage.kind == "web"
        ],
        citation_warnings=[FlaggedCitation.model_validate(warning.model_dump()) for warning in end.warnings],
        **end.model_dump(include={"status", "provider", "model", "duration_ms", "withheld"}),
    )
