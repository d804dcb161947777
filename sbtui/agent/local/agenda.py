"""What falls in a period besides tasks: the sentences, rows and properties that name one of its days."""

from sbtui.agent.local.exchange import Exchange
from sbtui.agent.local.pieces import FILING, Piece, pieces_of, properties_of
from sbtui.agent.local.question import stems
from sbtui.agent.local.ranking import is_template, names_of
from sbtui.agent.local.wording import bullet
from sbtui.context.standing import standing_of
from sbtui.notes.dates import Period, mentioned_days

MOST_DATED = 12


def other_dates(exchange: Exchange, period: Period) -> list[str]:
    """Earliest first. They come from a search, so they are not counted."""
    topic = stems(exchange.noticed.topic)
    dated: dict[str, tuple[str, Piece]] = {}
    for passage in exchange.found_widely:
        for piece in [*pieces_of(passage), *properties_of(passage)]:
            if piece.is_task or piece.kind == "code" or FILING.fullmatch(piece.label) or is_template(passage):
                continue
            days = _days_within(piece.text, period)
            if days and topic <= piece.stems | names_of(passage) and not standing_of(passage, piece.text):
                dated.setdefault(piece.text, (min(days), piece))
    earliest = sorted(dated.values(), key=lambda each: each[0])[:MOST_DATED]
    lines = [bullet(piece.text, piece, same_note=False) for _, piece in earliest]
    return ["", "**Other dates that I found**", "", *lines] if lines else []


def _days_within(text: str, period: Period) -> list[str]:
    """A day with no year is taken to be in the period's."""
    years = {period.start.year, period.end.year}
    days = (day if len(day) > len("05-14") else f"{year}-{day}" for day in mentioned_days(text) for year in years)
    return [day for day in days if str(period.start) <= day <= str(period.end)]
