"""The installed command on a real terminal, with raw bytes for keys."""

import base64

from sbtui.store.history import recent_prompts
from tests.support.terminal import READY, Terminal


def test_typing_pasting_editing_and_leaving(notes, tmp_path):
    editor = tmp_path / "my editor"
    editor.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/opened\n')
    editor.chmod(0o755)
    with Terminal(variables={"EDITOR": f"'{editor}'"}) as terminal:
        terminal.wait_for(READY)
        terminal.type("When does\x1b[13;2uAlpha\nship? \x1b[200~\x1b[31mred\x1b[0m\rline\x1b[201~")
        terminal.wait_for("[paste 1: 2 lines]")
        assert recent_prompts(5) == []
        terminal.type("\r")
        terminal.wait_for("Local citations:")
        assert recent_prompts(5) == ["When does\nAlpha\nship? \x1b[31mred\x1b[0m\nline"]
        assert b"\x1b[31mred" not in terminal.received

        y, line = next(each for each in enumerate(terminal.text.split("\n"), 1) if "Local citations:" in each[1])
        x = line.index("Local") + 1
        terminal.type(f"\x1b[<0;{x};{y}M\x1b[<32;{x + 2};{y}M\x1b[<32;{x + 4};{y}M\x1b[<0;{x + 4};{y}m\x03")
        terminal.wait_for("Copied")
        assert b"\x1b]52;c;" + base64.b64encode(b"Local") in terminal.received

        terminal.type("\x0f")
        terminal.wait_for("## Next steps")
        terminal.type("\x0f")
        terminal.wait_until((tmp_path / "opened").exists)
        terminal.wait_until(lambda: terminal.received.count(b"\x1b[?2004h") == 2)
        assert (tmp_path / "opened").read_text() == f"+8 {notes}/projects/alpha.md\n"

        terminal.type("\x03")
        terminal.wait_for("again to quit")
        terminal.type("\x03")
        assert terminal.exit_code() == 0


def test_a_draft_survives_a_kill(notes, home):
    with Terminal() as terminal:
        # The first keys come before there is a screen.
        terminal.type(b"half a ")
        terminal.wait_for("half a")
        terminal.type(b"\xff thought")
        terminal.wait_until(lambda: any("thought" in path.read_text() for path in home.glob("state/drafts/*.json")))
    with Terminal() as terminal:
        terminal.wait_for("half a � thought")
