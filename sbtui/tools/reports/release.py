"""A repository's work since its last release, as far as the reader may know of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sbtui.core.errors import SbError
from sbtui.core.evidence import Scope
from sbtui.core.findings import Evidence, Finding
from sbtui.core.text import shorten, well_formed
from sbtui.notes.readers import read_text
from sbtui.policy.secrets import is_secret
from sbtui.tools.git.privacy import discretion
from sbtui.tools.git.reading import RAW
from sbtui.tools.git.runner import PLAIN_DIFF, Change, GitFailed, Repository, raw_changes
from sbtui.tools.paths import hidden_among
from sbtui.tools.reports.wording import key, record

MOST_COMMITS = 300
UNTAGGED_COMMITS = 20
_CODE = re.compile(r"\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kt|swift|c|cc|cpp|h|cs|php|exs?|scala|lua|zig)$")
_TEST = re.compile(r"(?:^|/)(?:tests?|specs?|__tests__)/|(?:^|/)(?:test_|conftest)|[._](?:test|spec)\.|Tests?\.\w+$")
_ASIDE = re.compile(
    r"(?:^|/)(?:vendor|node_modules|third_party|dist|docs?|examples?|bench\w*|scripts|migrations)/|\.min\."
)


def is_test(name: str) -> bool:
    return bool(_CODE.search(name) and _TEST.search(name))


def is_source(name: str) -> bool:
    return bool(_CODE.search(name)) and not _TEST.search(name) and not _ASIDE.search(name)


@dataclass
class Commit:
    id: str
    day: str
    subject: str
    changes: list[Change]

    @property
    def evidence(self) -> Evidence:
        return record("commit", self.id[:10], well_formed(self.subject), well_formed(f"{self.day} {self.subject}"))


def commits_by_file(commits: list[Commit]) -> dict[str, list[Commit]]:
    found: dict[str, list[Commit]] = {}
    for commit in commits:
        for change in commit.changes:
            found.setdefault(change.name, []).append(commit)
    return found


class Release:
    def __init__(self, repository: Repository, scope: Scope) -> None:
        self.repository, self.scope = repository, scope
        self.name = well_formed(repository.top.name)
        self.withheld: set[str] = set()
        self._labels: dict[str, str] = {}

    @cached_property
    def tag(self) -> str:
        """The latest tag with a number in it; empty if there is none."""
        try:
            return self.repository.text("describe", "--tags", "--abbrev=0", "--match=*[0-9]*")
        except GitFailed:
            return ""

    @property
    def since(self) -> str:
        return f"since {well_formed(self.tag)}" if self.tag else "lately"

    @cached_property
    def files(self) -> set[str]:
        """The tracked files that can be read. A link could lead out of the repository."""
        top = self.repository.top
        names = {name for name in self.repository.text("ls-files", "-z").split("\0") if name == well_formed(name)}
        files = {str(top / name): name for name in names if name and not (top / name).is_symlink()}
        hidden = hidden_among(files, self.scope)
        self.withheld |= {files[file] for file in hidden}
        return {name for file, name in files.items() if file not in hidden}

    @cached_property
    def commits(self) -> list[Commit]:
        """The unreleased ones, newest first; with no release, the latest."""
        if self.tag:
            return self.log(f"refs/tags/{self.tag}..HEAD", MOST_COMMITS)
        return self.log("HEAD", UNTAGGED_COMMITS)

    @cached_property
    def changed(self) -> dict[str, list[Commit]]:
        """Each file that those commits touched."""
        return commits_by_file(self.commits)

    def log(self, revisions: str, count: int) -> list[Commit]:
        """A commit that touches a private note is left out whole, since its message may be about that."""
        options = (f"--max-count={count}", "--no-merges", "--no-notes", "--format=%x00%x01%H %as %s%x00", *RAW)
        commits = []
        for entry in self.repository.text("log", *options, revisions, "--").split("\0\x01")[1:]:
            head, _, raw = entry.partition("\0")
            commit_id, day, subject = head.split(" ", 2)
            commits.append(Commit(commit_id, day, subject, raw_changes(f"{raw}\0")))
        hidden = self.judge([change for commit in commits for change in commit.changes])
        shown = [commit for commit in commits if hidden.isdisjoint(change.name for change in commit.changes)]
        for commit in shown:
            labels = (self._labels.get(change.name) for change in commit.changes)
            self._labels[commit.id[:10]] = next(filter(None, labels), "")
        return shown

    def judge(self, changes: list[Change]) -> set[str]:
        """The names of those that the reader may not know of."""
        judged = discretion(self.repository, changes, self.scope)
        self._labels |= judged.private
        self.withheld |= judged.withheld
        return judged.withheld

    def labels(self, commits: Iterable[Commit]) -> list[str]:
        """The private notes that these commits touched."""
        return sorted({self._labels.get(commit.id[:10], "") for commit in commits} - {""})

    def patch(self, names: list[str]) -> str:
        """What the unreleased commits did to these files."""
        if not self.commits or not names:
            return ""
        start = self.repository.commit_id(f"{self.commits[-1].id}^") or self.commits[-1].id
        return self.repository.text("diff", *PLAIN_DIFF, "--unified=0", start, "HEAD", "--", *names[:500])

    def text(self, name: str) -> str:
        file = self.repository.top / name
        try:
            return "" if is_secret(str(file)) or name not in self.files else read_text(file)
        except SbError:
            return ""

    def lines(self, name: str) -> Iterable[tuple[int, str]]:
        """Each with its number."""
        return enumerate(self.text(name).split("\n"), 1)

    def at(self, name: str, line: int = 0, text: str = "") -> Evidence:
        """A file that is gone has no path to open, and would count as private."""
        file, name = self.repository.top / name, well_formed(name)
        real = well_formed(str(file)) if file.exists() else ""
        return Evidence(title=name, path=name, anchor=name, line=line, text=shorten(text, 300), file=real)

    def finding(
        self, kind: str, cause: str, title: str, detail: str, action: str, rank: float, evidence: list[Evidence]
    ) -> Finding:
        labels = {self._labels.get(each.record_id or each.path, "") for each in evidence} - {""}
        return Finding(
            key=key(kind, self.repository.top, cause),
            kind=kind,
            title=well_formed(f"{self.name}: {title}"),
            detail=well_formed(detail),
            action=well_formed(action),
            rank=rank,
            evidence=evidence,
            notes=sorted(labels),
        )
