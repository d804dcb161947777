import re
import shlex
from itertools import takewhile
from pathlib import Path

import click
import pytest

from sbtui.cli.main import sb
from tests.support.reference import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_is_current():
    assert (ROOT / "docs/reference.md").read_text() == reference(), "run ops/reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()] == []


def examples(page):
    """Each `sb …` line of a page's shell examples, up to its first pipe or redirect."""
    for block in re.findall(r"```sh\n(.*?)```", page.read_text(), flags=re.DOTALL):
        for line in re.findall(r"(?:^|\| )sb (.*)", block.replace("\\\n", ""), flags=re.MULTILINE):
            words = shlex.split(line, comments=True)
            yield list(takewhile(lambda word: word not in ("|", ">", "<", "&&", "&"), words))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_names_a_command_and_flags_that_exist(page):
    for words in examples(page):
        command = sb.get_command(None, "chat") if not words or words[0].startswith("-") else sb
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(None, name := words.pop(0))
            assert command, f"no command {name}"
        flags = {flag for option in command.params for flag in option.opts + option.secondary_opts} | {"--help"}
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags, (command.name, words)
