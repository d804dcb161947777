"""The citation check on model-labelled replies: what it catches, and how often it cries wolf."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import yaml

from ops.bench.measure import show
from sbtui.context.citations import check_citations
from sbtui.core.evidence import CitationWarning, Passage

CASES = Path(__file__).with_name("citation_cases")
EXPECTED = {
    "faithful": "ok",
    **dict.fromkeys(["changed", "calculated", "miscalculated", "swapped"], "mismatch"),
    "invented": "unknown",
}


@dataclass(frozen=True)
class Case:
    label: str
    reply: str
    passages: dict[int, Passage]

    def warnings(self) -> list[CitationWarning]:
        return check_citations(self.reply, lambda _: self.passages, self._note_exists)[1]

    def judged_right(self) -> bool:
        return EXPECTED[self.label] in ([warning.status for warning in self.warnings()] or ["ok"])

    def _note_exists(self, name: str) -> bool:
        paths = [f"/{passage.path}" for passage in self.passages.values()]
        return any(path.endswith((f"/{name}", f"/{name}.md")) for path in paths)


def load(batch: Path) -> Iterator[Case]:
    for group in yaml.safe_load(batch.read_text(encoding="utf-8")):
        passages = {
            n: Passage(**{"n": n, "anchor": fields["path"], "title": PurePosixPath(fields["path"]).stem} | fields)
            for n, fields in enumerate(group["passages"], 1)
        }
        for label in EXPECTED:
            lines = group.get(label, "").splitlines()
            yield from (Case(label, line.replace("\\n", "\n"), passages) for line in lines)


def main(arguments: list[str]) -> None:
    for batch in [Path(argument) for argument in arguments] or sorted(CASES.glob("*.yaml")):
        cases = list(load(batch))
        wrong = [case for case in cases if not case.judged_right()]
        for label in EXPECTED:
            total = sum(case.label == label for case in cases)
            share = 100 * sum(case.label == label for case in wrong) / total
            if EXPECTED[label] == "ok":
                show(f"{batch.stem}: {total} {label}, flagged", share, "%", at_most=2 if label == "faithful" else None)
            else:
                target = 100 if label in ("changed", "invented") else None
                show(f"{batch.stem}: {total} {label}, caught", 100 - share, "%", at_least=target)
        for case in wrong:
            print(f"  {case.label}: {case.reply!r}", *(warning.reason for warning in case.warnings()))
