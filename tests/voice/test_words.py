import pytest

from sbtui.commands.table import is_command
from sbtui.voice.words import after_wake_word, as_message, asks_to_stop, repeats


@pytest.mark.parametrize(
    ("heard", "wake_word", "rest"),
    [
        ("Second brain, when does Alpha ship?", "second brain", "When does Alpha ship?"),
        ("Hey, SecondBrain. What is due?", "second brain", "What is due?"),
        ("Second, brane a list please", "second brain", "A list please"),
        ("Second brain.", "second brain", ""),
        ("Hey Jarvis, hello", "Hey Jarvis", "Hello"),
        ("小脑，明天做什么？", "小脑", "明天做什么？"),
        ("I keep a second brain in Obsidian.", "second brain", None),
        ("Second train leaves at six.", "second brain", None),
        ("Second, we need milk.", "second brain", None),
        ("", "second brain", None),
    ],
)
def test_the_wake_word(heard, wake_word, rest):
    assert after_wake_word(heard, wake_word) == rest


def test_an_echo_repeats_the_reply_and_a_person_does_not():
    reply = "Alpha ships on 14 May, once the vendor contract is signed."
    assert repeats("The vendor contracts.", reply)
    assert not repeats("Stop!", reply)
    assert not repeats("Who signs the contract for Alpha?", reply)
    assert asks_to_stop("OK, stop!")
    assert not asks_to_stop("Thank you.")


@pytest.mark.parametrize("heard", ["/permissions bypass", " / /approvals approve 1", "//exit"])
def test_a_transcript_is_never_a_command(heard):
    assert not is_command(as_message(heard))
