"""Which turns carry something of a private note: directly, or because they were shown a turn that did."""

from collections.abc import Collection, Mapping, Sequence

from sbtui.core.events import Span


def within(turn: int, spans: Sequence[Span]) -> bool:
    return any(first <= turn <= last for first, last in spans)


def saw_any(tainted: Sequence[Span], left_out: Sequence[Span]) -> bool:
    """Whether a reader of all history but `left_out` was shown one of the `tainted` turns."""
    return not all(any(low <= first and last <= high for low, high in left_out) for first, last in tainted)


def tainted_spans(turns: Sequence[int], direct: Collection[int], left_out: Mapping[int, Sequence[Span]]) -> list[Span]:
    """The tainted runs among `turns`, given those that drew on a private note and what each was not shown."""
    spans: list[Span] = []
    previous = None
    for turn in turns:
        if turn in direct or saw_any(spans, left_out.get(turn, ())):
            first = spans.pop()[0] if spans and spans[-1][1] == previous else turn
            spans.append((first, turn))
        previous = turn
    return spans
