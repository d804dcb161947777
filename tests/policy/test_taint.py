from hypothesis import given
from hypothesis import strategies as st

from sbtui.policy.taint import tainted_spans, within


def test_a_turn_that_was_not_shown_the_private_one_stays_clean():
    assert tainted_spans([1, 2, 3, 4, 5], {2}, {4: [(2, 3)]}) == [(2, 3), (5, 5)]


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=10), st.sets(st.integers(0, 9), max_size=2))
def test_no_turn_that_saw_a_tainted_one_is_clean(turns, made_private_later):
    direct, left_out = set(), {}
    for turn, (hosted, reads_private) in enumerate(turns):
        if hosted:
            left_out[turn] = tainted_spans(range(turn), direct, left_out)
        elif reads_private:
            direct.add(turn)
    direct |= made_private_later
    tainted = set()
    for turn in range(len(turns)):
        if turn in direct or any(not within(earlier, left_out.get(turn, [])) for earlier in tainted):
            tainted.add(turn)
    spans = tainted_spans(range(len(turns)), direct, left_out)
    assert {turn for turn in range(len(turns)) if within(turn, spans)} == tainted
