import time

import pytest
from textual.events import Paste

from sbtui.tui.keyboard import BURST_SECONDS, InputReader

LOG = "\x1b[31merror\x1b[0m: disk full\rretrying\r\x1b"


def read(*pieces, wait=False):
    reader = InputReader()
    messages = [message for piece in pieces for message in reader.feed(piece)]
    if wait:
        time.sleep(BURST_SECONDS)
        messages += reader.tick()
    return [("paste", each.text) if isinstance(each, Paste) else each.key for each in messages]


def test_a_paste_with_escapes_stays_whole_wherever_it_is_cut():
    data = f"a\x1b[200~{LOG}\x1b[201~b"
    for cut in range(len(data)):
        assert read(data[:cut], data[cut:]) == ["a", ("paste", LOG), "b"]


@pytest.mark.parametrize("sequence", ["\x1b[13;2u", "\x1b[27;2;13~", "\x1b\r"])
def test_every_way_to_send_shift_enter(sequence):
    assert read(sequence) == ["shift+enter"]


def test_plain_keys():
    assert read("a", "\r", "\n", "\x1b[A", "\x1b2", "hi\r") == [
        "a",
        "enter",
        "ctrl+j",
        "up",
        "alt+2",
        "h",
        "i",
        "enter",
    ]


def test_a_paste_without_brackets_presses_no_enter():
    assert read("one\rtwo\r", "three\r", wait=True) == [("paste", "one\rtwo\rthree\r")]
