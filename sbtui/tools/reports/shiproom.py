"""Whether the working folder's repository is ready to release. Nothing in it is run."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.core.findings import Finding, ReportScope
from sbtui.core.home import is_too_wide
from sbtui.core.text import counted, well_formed
from sbtui.policy.secrets import is_secret
from sbtui.tools.base import Tool, ToolContext
from sbtui.tools.commands.toolchain import check_commands, test_commands
from sbtui.tools.findings import Report, report_tool
from sbtui.tools.git.runner import repository_at
from sbtui.tools.reports.release import MOST_COMMITS, Release, commits_by_file, is_source, is_test
from sbtui.tools.reports.wording import MOST_EVIDENCE, distinct, fold_up, listing, times

MOST = 5
LAGGING_COMMITS = 3
_CHANGELOG = re.compile(
    r"(?:^|/)(?:change(?:log|s)|history|news|release[-_]?notes)(?:\.\w+$|$|(?:\.d)?/)|^\.changeset/", re.I
)
_DOC = re.compile(r"(?:^readme|^contributing|(?:^|/)docs?/.*)[^/]*\.(?:mdx?|rst|txt|adoc)$", re.IGNORECASE)
_VERSION = re.compile(r"""^\s*"?version"?\s*[=:]\s*["']([\w.+-]+)["']""")
_MANIFESTS = ("pyproject.toml", "package.json", "Cargo.toml")
_UNFINISHED = re.compile(
    r"^(?:<{7}|>{7}) |(?:#|//|/\*) *(?:FIXME|XXX|DO NOT (?:MERGE|SHIP))\b|^\s*(?:breakpoint\(\)|debugger;)"
)
_DEFINED = re.compile(
    r"^-(?:export |pub |async )*(?:def|class|function|fn|func) +([A-Za-z]\w{3,})"
    r"""|^-.*?\b(?:option|add_argument|flag)\(.*?["'](--[a-z][\w-]{2,})""",
    re.MULTILINE,
)
_NAME = re.compile(r"--[a-z][\w-]+|[\w./-]*\w")
_SHARED_NAMES = {"__init__", "__main__", "index", "mod", "main", "lib", "setup", "types"}


def release_folder(folder: Path) -> Path:
    """The top of the repository that `folder` is in. One that holds the user's whole home is not taken unasked."""
    top = next((place for place in (folder, *folder.parents) if (place / ".git").exists()), folder)
    return folder if is_too_wide(top) else top


def _repository_report(description: str) -> Callable[[Callable[[Release], list[Finding]]], Tool[ReportScope]]:
    def make(run: Callable[[Release], list[Finding]]) -> Tool[ReportScope]:
        def read(_: ReportScope, context: ToolContext) -> Report:
            folder = context.scope.folder
            try:
                repository = repository_at(folder) if folder else None
            except SbError as error:
                return Report([], f"{error} Run this from the repository to release.", complete=False)
            # From a subfolder, the rest of the repository is not the reader's to see.
            if not repository or repository.top != folder or not repository.commit_id("HEAD"):
                return Report(
                    [], "Run this from a repository that has commits; in a chat, its top folder.", complete=False
                )
            release = Release(repository, context.scope)
            findings = distinct(run(release))
            for finding in findings:
                finding.facts["repository"] = well_formed(str(folder))
            checked = f"Checked {release.name}: {counted(len(release.commits), 'commit')} {release.since}."
            return Report(findings, checked, withheld=len(release.withheld))

        return report_tool(run.__name__, description, read)

    return make


@_repository_report("What stands between the repository and its next release.")
def release_readiness(release: Release) -> list[Finding]:
    return [*_work_tree(release), *_leftovers(release), *_paperwork(release)]


def _work_tree(release: Release) -> Iterator[Finding]:
    branch, changes = release.repository.status()
    hidden = release.judge(changes)
    if changes := [change for change in changes if change.name not in hidden]:
        conflicts = [change for change in changes if "U" in change.status or change.status in ("AA", "DD")]
        shown = (conflicts or changes)[:MOST_EVIDENCE]
        states = {"??": "not tracked", " D": "deleted", "D ": "deleted"}
        evidence = [release.at(one.name, 0, states.get(one.status, "changed")) for one in shown]
        count, detail = len(conflicts or changes), f"Among them: {listing(one.name for one in shown[:3])}."
        if conflicts:
            title = f"a merge is unfinished, with conflicts in {counted(count, 'file')}"
            yield release.finding("conflicts", "", title, detail, "Finish or abort the merge", 92, evidence)
        else:
            title = f"{counted(count, 'file has', 'files have')} changes that are not committed"
            yield release.finding("uncommitted", "", title, detail, "Commit or discard the changes", 66, evidence)
    if "," in branch and (head := release.log("HEAD", 1)):
        title, detail = f"the branch is out of step: {branch}", "That is as of the last fetch."
        yield release.finding(
            "out_of_step", "", title, detail, "Pull and push before the release", 56, [head[0].evidence]
        )
    tracked = sorted(name for name in release.files if is_secret(f"/{name}") and not re.search(r"test|fixture", name))
    if tracked:
        title, action = f"{listing(tracked)} may hold secrets, in git", "Take the secrets out of git, and replace them"
        evidence = [release.at(name, 0, "tracked by git") for name in tracked[:MOST_EVIDENCE]]
        yield release.finding("tracked_secret", "", title, "Whoever has the repository has them.", action, 90, evidence)


def _leftovers(release: Release) -> Iterator[Finding]:
    names = sorted(filter(is_source, release.files.intersection(release.changed)))
    new_lines = (line[1:] for line in release.patch(names).split("\n") if line.startswith("+"))
    added = {line.rstrip() for line in new_lines if _UNFINISHED.search(line)}
    evidence = []
    for name in names if added else ():
        evidence += [release.at(name, line, text) for line, text in release.lines(name) if text.rstrip() in added]
    if evidence:
        title = f"{counted(len(evidence), 'unfinished line')} came in {release.since}"
        detail, action = f"The first is {evidence[0].place}: {evidence[0].text}", "Finish or remove these lines"
        yield release.finding("unfinished_code", release.tag, title, detail, action, 74, evidence[:MOST_EVIDENCE])


def _paperwork(release: Release) -> Iterator[Finding]:
    code = [commit for commit in release.commits if any(is_source(change.name) for change in commit.changes)]
    if not code:
        return
    logs = sorted(filter(_CHANGELOG.search, release.files), key=len)
    written = {commit.id for name in logs for commit in release.changed.get(name, ())}
    place = next((place for place, commit in enumerate(release.commits) if commit.id in written), len(release.commits))
    if logs and (untold := [commit for commit in release.commits[:place] if commit in code]):
        title = f"{logs[0]} says nothing of the last {counted(len(untold), 'change').removeprefix('1 ')} to the code"
        detail = f"The latest is “{untold[0].subject}”."
        evidence = [release.at(logs[0], 1), *(commit.evidence for commit in untold[:MOST_EVIDENCE])]
        yield release.finding("changelog", release.tag, title, detail, f"Bring {logs[0]} up to date", 62, evidence)
    for name in _MANIFESTS if release.tag else ():
        line, text, version = _version_in(release, name)
        if version and re.sub(r"^\D*", "", release.tag) == version:
            title = f"the version is still {version}, which is already released"
            detail = f"The code has had {counted(len(code), 'change')} {release.since}."
            evidence = [release.at(name, line, text), code[0].evidence]
            yield release.finding("version", release.tag, title, detail, f"Raise the version in {name}", 58, evidence)


def _version_in(release: Release, manifest: str) -> tuple[int, str, str]:
    """The number and text of the line that gives the version, and the version."""
    for line, text in release.lines(manifest):
        if found := _VERSION.match(text):
            return line, text, found[1]
    return 0, "", ""


@_repository_report("Docs that name what is gone, or describe code that has changed since they did.")
def docs_lag(release: Release) -> list[Finding]:
    commits = release.log("HEAD", MOST_COMMITS)
    touched, age = commits_by_file(commits), {commit.id: place for place, commit in enumerate(commits)}
    top, findings = release.repository.top, []
    gone = {name for name in touched.keys() - release.files if "/" in name or "." in name}
    gone = {name for name in gone if not (top / name).exists()} | _removed_names(release)
    known = gone.union(touched)
    for doc in sorted(name for name in release.files if _DOC.search(name) and not _CHANGELOG.search(name)):
        named = _names_in(release, doc, known)
        if missing := [name for name in named if name in gone]:
            title = f"{doc} still mentions {listing(missing)}, which the code no longer has"
            evidence = [release.at(doc, *named[name]) for name in missing[:MOST_EVIDENCE]]
            evidence += [touched[name][0].evidence for name in missing[:3] if name in touched]
            detail = "A reader who follows it will fail."
            findings.append(release.finding("doc_names_removed", doc, title, detail, f"Correct {doc}", 68, evidence))
            continue
        written = age[touched[doc][0].id] if doc in touched else len(commits)
        newer = {}
        for name in filter(is_source, named):
            newer[name] = [commit for commit in touched[name] if age[commit.id] < written]
        name = max(newer, key=lambda name: len(newer[name]), default="")
        if name in release.changed and newer[name]:
            title = f"{doc} describes {name}, which has changed {times(len(newer[name]))} since"
            evidence = [release.at(doc, *named[name]), *(commit.evidence for commit in newer[name][:MOST])]
            detail, action = f"The latest change is “{newer[name][0].subject}”.", f"Check {doc} against {name}"
            rank = 50 if len(newer[name]) >= LAGGING_COMMITS else 36
            findings.append(release.finding("doc_behind_code", doc, title, detail, action, rank, evidence))
    findings.sort(key=lambda finding: -finding.rank)
    action = "Bring these docs up to date"
    return fold_up(findings, MOST, str(top), lambda count: f"{release.name}: {count:,} more docs lag the code", action)


def _names_in(release: Release, doc: str, known: set[str]) -> dict[str, tuple[int, str]]:
    """Each of `known` that the doc names, with the number and text of the first line that does."""
    named: dict[str, tuple[int, str]] = {}
    for line, text in release.lines(doc):
        for name in _NAME.findall(text[:2000]):
            # A plain word is a name from the code only where it is written as one.
            if name.isalpha() and f"`{name}" not in text:
                continue
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(doc), name))
            last_part = "" if "/" in name else name.rpartition(".")[2]
            if meant := next((form for form in (beside, name.removeprefix("./"), last_part) if form in known), None):
                named.setdefault(meant, (line, text))
    return named


def _removed_names(release: Release) -> set[str]:
    """The functions, classes and flags that the unreleased commits took out, and that no source file has now."""
    patch = release.patch(sorted(filter(is_source, release.changed)))
    names = {name or flag for name, flag in _DEFINED.findall(patch)}
    for source in filter(is_source, release.files):
        if not names:
            break
        names.difference_update(re.findall(r"--[a-z][\w-]+|\w+", release.text(source)))
    return names


@_repository_report("The tests to run for the unreleased changes, and the changed code that no test names.")
def test_plan(release: Release) -> list[Finding]:
    changed = sorted(filter(is_source, release.files.intersection(release.changed)))
    if not changed:
        return []
    tests_of = _tests_by_word(release, {_module(name) for name in changed})
    covered = {name: tests_of[_module(name)] for name in changed if tests_of[_module(name)]}
    covered |= {name: [name] for name in changed if name not in covered and "#[test]" in release.text(name)}
    findings = []
    bare = [name for name in changed if name not in covered and release.text(name).strip()]
    if bare:
        title = f"no test names {listing(bare)}, changed {release.since}"
        evidence = [release.at(name, 0, release.changed[name][0].subject) for name in bare[:MOST_EVIDENCE]]
        evidence += [release.changed[name][0].evidence for name in bare[:MOST_EVIDENCE]][:1]
        detail, action = "No test file has its name or mentions it.", f"Test {listing(bare)} by hand, or add tests"
        findings.append(release.finding("untested_change", release.tag, title, detail, action, 64, evidence))
        findings[-1].notes += release.labels(release.changed[name][0] for name in bare[:MOST_EVIDENCE])
    top = release.repository.top
    commands = [*test_commands(top)[:1], *check_commands(top)]
    steps = [f"Run `{command}`." for command in commands] or ["No test command was found: say how to run the tests."]
    steps += [f"For {name}, watch {listing(tests, 2)}." for name, tests in list(covered.items())[:MOST]]
    steps += [f"Try {listing(bare)} by hand."] if bare else []
    shown = list(dict.fromkeys(test for tests in covered.values() for test in tests[:2]))[:MOST_EVIDENCE]
    evidence = [*map(release.at, shown), *(commit.evidence for commit in release.commits[:MOST])]
    title = f"a test plan for the {counted(len(changed), 'source file')} changed {release.since}"
    detail = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    return [
        *findings,
        release.finding("test_plan", release.tag, title, detail, "Work through the test plan", 46, evidence),
    ]


def _module(name: str) -> str:
    """The name by which a test would know a file."""
    folder, file = posixpath.split(name)
    stem = file.partition(".")[0]
    return ((stem in _SHARED_NAMES and posixpath.basename(folder)) or stem).lower().replace("-", "_")


def _tests_by_word(release: Release, modules: set[str]) -> defaultdict[str, list[str]]:
    """The test files named after each module, then those that import it."""
    found = defaultdict(list)
    tests = sorted(filter(is_test, release.files))
    for test in tests:
        found[re.sub(r"^test_|_?(?:tests?|spec)$", "", _module(test))].append(test)
    for test in tests:
        imports = " ".join(re.findall(r"^.*\b(?:import|require|use|include)\b.*", release.text(test), re.MULTILINE))
        for module in modules.intersection(re.findall(r"\w+", imports.lower().replace("-", "_"))):
            if test not in found[module]:
                found[module].append(test)
    return found
