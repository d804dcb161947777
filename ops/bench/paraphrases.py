"""The `local` provider on model-written questions that avoid the words of the sample notes."""

import re
from pathlib import Path
from statistics import mean

import yaml

from ops.bench.answers import Turn
from ops.bench.measure import scratch, show
from sbtui.notes.ingest import ingest

CASES = Path(__file__).with_name("paraphrase_cases.yaml")


def main(arguments: list[str]) -> None:
    cases = yaml.safe_load(CASES.read_text(encoding="utf-8"))
    with scratch():
        ingest([])
        answerable = [(Turn(question), answer) for question, answer in cases["answerable"].items()]
        unanswerable = [Turn(question) for question in cases["unanswerable"]]
    found = mean(bool(re.search(answer, turn.text)) for turn, answer in answerable)
    show(f"{len(answerable)} answerable: the answer is in the reply", 100 * found, "%")
    show(f"{len(answerable)} answerable: declined", 100 * mean(not turn.cited for turn, _ in answerable), "%")
    declined = mean(turn.text.startswith("I found no") for turn in unanswerable)
    show(f"{len(unanswerable)} unanswerable: says it found no answer", 100 * declined, "%", at_least=90)
