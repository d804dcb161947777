import pytest
from hypothesis import given
from hypothesis import strategies as st

from sbtui.policy.commands import DELETES, DISCARDS, PUSHES, UNREADABLE, destruction

DESTROYS = {
    DELETES: [
        *("rm a", "/bin/rm -rf a", "\\rm a", "'rm' a", 'r"m" a', "r\\\nm a", "rmdir a", "git rm a", "X=1 rm a"),
        *("find . -delete", "find . -name '*.o' -exec rm {} +", "ls | xargs -n 1 rm", "rsync -a --delete a b"),
        *("dd if=a of=b", "truncate -s 0 a", "python3 -c 'import shutil; shutil.rmtree(\"a\")'", "uv run rm a"),
        *("python3 - <<E\nimport os\nos.remove('a')\nE", "trap 'rm a' EXIT", "env -S 'rm a'", ">log rm a"),
        *("cat <<E\n$(rm a)\nE", "f() { rm a; }", 'bash -c "cd $HOME && rm a"', "bash -o pipefail -c 'rm a'"),
    ],
    PUSHES: ["git push", "git -C a -c b=c push -f", "git >log push", "npm publish", "gh pr merge 3"],
    DISCARDS: [
        *("git reset --hard", "git checkout -- a", "git checkout .", "git checkout app.py", "git checkout HEAD src"),
        *("git restore a", "git restore --staged --worktree a", "git clean -fd", "git stash drop", "git branch -D a"),
        *("git commit --amend", "git rebase main", "git switch -f a", "git submodule foreach git reset --hard"),
    ],
    UNREADABLE: ["$TOOL a", "$(echo rm) a", "echo cm0= | base64 -d | sh", 'eval "$X"', "git $X", "/bin/r? a", "ls '"],
}
HARMLESS = [
    *(
        "ls -la",
        "echo rm -rf a",
        "grep -r 'git push' .",
        "git commit -m 'rm a; git push'",
        "git status",
        "pytest -k rm",
    ),
    *("git checkout main", "git checkout -b fix/a", "git checkout v1.2", "git restore --staged a", "git clean -n"),
    *("git reset a", "git stash", "git branch", "git rm --cached a", "command -v rm", "find . -name rm", "[ -f a ]"),
    *("bash build.sh", "sh -c 'ls'", '"$HOME/bin/tool" a', "cat <<'E'\nrm a\nE", "# rm a\nls", "python3 a.py", "env"),
    *("timeout 5 pytest", "ls > out.txt 2>&1", 'for f in *.md; do wc -l "$f"; done', "npm run build", "ls | xargs wc"),
]
AROUND = [
    *("ls && {}", "ls; {}", "ls || {}", "ls | {}", "ls\n{}", "{} &", "({})", "echo $({})", "echo `{}`", "cat <({})"),
    *('echo "a $({})"', "if true; then {}; fi", "sudo -u me {}", "timeout -s KILL 5 {}", "env A=b nice -n 5 {}"),
    *("sh -c '{}'", 'bash -lc "{}"', "eval {}", "nohup sh -c 'ls; {}'", "x=$({})", "! {}", "time {}"),
]


@pytest.mark.parametrize("kind", DESTROYS)
def test_what_destroys(kind):
    assert [command for command in DESTROYS[kind] if destruction(command) != kind] == []


def test_what_does_not():
    assert [command for command in HARMLESS if destruction(command)] == []


@pytest.mark.parametrize(("inner", "kind"), [("rm a", DELETES), ("git push", PUSHES), ("git status", "")])
def test_it_is_found_inside_chains_wrappers_and_substitutions(inner, kind):
    assert [shape for shape in AROUND if destruction(shape.format(inner)) != kind] == []


@given(st.text(alphabet="rm git$(){}'\"`\\;&|<>\n-c€", max_size=60))
def test_any_text_is_judged(text):
    assert destruction(text) in ("", *DESTROYS)


def test_deep_nesting_is_judged():
    assert destruction("$(" * 3000 + "ls" + ")" * 3000) == UNREADABLE
    assert destruction("eval " * 3000 + "ls") == UNREADABLE
