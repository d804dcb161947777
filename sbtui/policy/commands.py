"""Whether a shell command deletes, pushes or discards work, wherever in the command that part stands.

This decides what asks even under `bypass`. It is not the boundary: a program can do anything that the sandbox lets it.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node

DELETES, PUSHES, DISCARDS = "deletes files", "pushes or publishes", "discards work"
UNREADABLE = "runs something that cannot be told from its text"
MOST_NESTING = 8
_COMPUTED = "\0"
"""Stands for the part of a word that the shell works out when it runs."""

_DELETERS = {"rm", "rmdir", "unlink", "shred", "truncate", "trash", "trash-put", "rimraf", "wipefs", "mkfs"}
_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "su", "script"}
_WRAPPERS = {
    *("sudo", "doas", "env", "command", "builtin", "exec", "time", "timeout", "nice", "ionice", "nohup", "setsid"),
    *("stdbuf", "xargs", "parallel", "busybox", "flock", "chroot", "strace", "watch", "ssh", "npx", "bunx", "uvx"),
    *("caffeinate", "taskset", "unbuffer", "coproc", "fd", "find"),
}
_RUNNERS = {"uv", "poetry", "pipenv", "conda", "bundle", "npm", "pnpm", "yarn"}
_INTERPRETER = re.compile(r"python[\d.]*|node|deno|bun|perl|ruby|php")
_DELETING_CODE = re.compile(
    r"\b(rmtree|unlink|unlinkSync|rmSync|rmdir|rmdirSync|removedirs|rm_rf|os\.remove|fs\.rm|File\.delete)\b"
    r"""|["']rm["' ]"""
)
_PUSHING_CODE = re.compile(r"""\bgit["', ]{1,6}push\b""")
_PUBLISHERS = {"npm", "pnpm", "yarn", "cargo", "uv", "poetry", "twine", "docker", "podman", "gem", "hg", "jj", "helm"}
_REMOTE_DELETERS = {"gh", "kubectl", "docker", "podman", "aws", "gcloud", "az", "terraform", "rclone"}
_GIT_VALUE_OPTIONS = {"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"}
# For each subcommand, the arguments that make it discard work. An empty pattern matches always.
_GIT_DISCARDS = {
    "reset": r" --(ha|me|k)",
    "checkout": r" (-\w*[fBp]\w*|--(force|ours|theirs|patch)?|\.|[^ ]*(\.[a-zA-Z]\w*|[/*])) |^ [^-][^ ]* [^-]",
    "restore": r"^(?!.* (--staged|-S) )| (--worktree|-\w*W\w*) ",
    "switch": r" (-\w*[fC]\w*|--force[\w-]*|--discard-changes) ",
    "clean": r"^(?!.* (-[a-zA-Z]*n[a-zA-Z]*|--dry-run) )",
    "stash": r"^ (drop|clear) ",
    "branch": r" (-\w*[dDfMC]\w*|--delete|--force) ",
    "tag": r" (-\w*[df]\w*|--delete|--force) ",
    "commit": r" --amend ",
    "reflog": r"^ (expire|delete|drop) ",
    "worktree": r"^ (remove|prune) ",
    "submodule": r"^ deinit | (-f|--force) ",
    "gc": r" --prune",
    "checkout-index": r" (-\w*f\w*|--force) ",
    "read-tree": r" (-u|--reset) ",
    **dict.fromkeys(["merge", "cherry-pick", "revert", "am"], r" --(abort|skip) "),
    **dict.fromkeys(["rebase", "filter-branch", "filter-repo", "prune", "update-ref"], ""),
}


def destruction(command: str, depth: int = 0) -> str:
    """What `command` would destroy, as words that follow "it"; empty if nothing."""
    from tree_sitter import Parser

    root = Parser(_bash()).parse(command.replace("\\\n", "").encode(errors="replace")).root_node
    if depth > MOST_NESTING:
        return UNREADABLE
    for node in _nodes(root):
        if node.type == "command" and (found := _of_words(_words(node), command, depth)):
            return found
    return UNREADABLE if root.has_error else ""


def code_destruction(code: str) -> str:
    """The same for a script in another language, told by the calls that it names."""
    return DELETES if _DELETING_CODE.search(code) else PUSHES if _PUSHING_CODE.search(code) else ""


def _of_words(words: list[str], whole: str, depth: int) -> str:
    if not words:
        return ""
    name, rest = _program(words[0]), words[1:]
    if _COMPUTED in name or (name != "[" and re.search(r"[*?\[{]", name)):
        return UNREADABLE
    if name == "command" and rest[:1] in (["-v"], ["-V"]):
        return ""
    if name == "find":
        if "-delete" in rest:
            return DELETES
        rest = next((rest[at + 1 :] for at, word in enumerate(rest) if word.startswith(("-exec", "-ok"))), [])
    if name in _WRAPPERS or (name in _RUNNERS and {"run", "exec", "dlx"} & set(rest[:1])):
        return _of_wrapped(name, rest, whole, depth)
    return _of_program(name, rest, whole, depth)


def _of_wrapped(wrapper: str, words: list[str], whole: str, depth: int) -> str:
    """Wrappers differ in which options take a value, so any word may be where the real command starts."""
    first = next((word for word in words if not re.match(r"-|\d|\w+=", word)), "")
    if _COMPUTED in _program(first):
        return UNREADABLE
    for at, word in enumerate(words):
        if " " in word and wrapper in ("env", "watch", "ssh", "parallel", "flock", "npx"):
            found = destruction(_as_script(word), depth + 1)
        else:
            found = (
                DELETES if word == "-delete" else _of_program(_program(word), words[at + 1 : at + 200], whole, depth)
            )
        if found:
            return found
    return ""


def _of_program(name: str, words: list[str], whole: str, depth: int) -> str:
    if name.partition(".")[0] in _DELETERS and (name in _DELETERS or name.startswith("mkfs.")):
        return DELETES
    if name == "git":
        return _of_git(words, whole, depth)
    if name in ("eval", "trap", "alias"):
        script = " ".join(word.partition("=")[2] if name == "alias" else word for word in words)
        return destruction(_as_script(script), depth + 1)
    if name in _SHELLS:
        return _of_shell(words, depth)
    if _INTERPRETER.fullmatch(name):
        # The code may also come from a pipe or a here-document.
        from_input = not any(not word.startswith("-") for word in words) or "-" in words
        inline = any(re.fullmatch(r"-\w*[ceErp]|--eval|eval", word) for word in words)
        return code_destruction(whole) if from_input or inline else ""
    if name == "dd" and any(word.startswith("of=") and word != "of=/dev/null" for word in words):
        return DELETES
    if name in ("rsync", "tar") and any(word.startswith(("--del", "--remove-")) for word in words):
        return DELETES
    if name in _PUBLISHERS and {"publish", "unpublish", "push", "upload"} & set(words[:2]):
        return PUSHES
    if name in _REMOTE_DELETERS and {"delete", "destroy", "rm", "rmi", "prune", "purge"} & set(words[:4]):
        return DISCARDS
    return PUSHES if name == "gh" and {"create", "merge"} & set(words[:2]) else ""


def _of_shell(words: list[str], depth: int) -> str:
    operands = [word for word in words if not word.startswith("-")]
    if any(re.fullmatch(r"-[a-zA-Z]*c[a-zA-Z]*|--command", word) for word in words):
        return next(filter(None, (destruction(_as_script(word), depth + 1) for word in operands[:3])), "")
    if "--version" in words:
        return ""
    return UNREADABLE if not operands or "-s" in words or operands[0] in (_COMPUTED, "/dev/stdin") else ""


def _of_git(words: list[str], whole: str, depth: int) -> str:
    at = 0
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in _GIT_VALUE_OPTIONS else 1
    action, rest = "".join(words[at : at + 1]), words[at + 1 :]
    if _COMPUTED in action or any(word.startswith("alias.") for word in words[:at]):
        return UNREADABLE
    if action in ("push", "send-pack") or (action in ("subtree", "lfs") and "push" in rest):
        return PUSHES
    if action == "rm" and "--cached" not in rest:
        return DELETES
    if action == "submodule" and "foreach" in rest:
        return destruction(_as_script(" ".join(word for word in rest[1:] if word != "--recursive")), depth + 1)
    pattern = _GIT_DISCARDS.get(action)
    arguments = f" {' '.join(word[:200] for word in rest)} "
    return DISCARDS if pattern is not None and (re.search(pattern, arguments) or _hides_options(action, rest)) else ""


def _hides_options(action: str, words: list[str]) -> bool:
    return action in ("reset", "checkout") and any(word.startswith(_COMPUTED) for word in words)


def _program(word: str) -> str:
    # macOS finds `RM` too.
    return word.rpartition("/")[2].lower()


def _as_script(word: str) -> str:
    return word.replace(_COMPUTED, "${x}")


def _words(command: "Node") -> list[str]:
    parts = [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]
    # The grammar gives a redirect the words that follow it: `git >log push`.
    if command.parent and command.parent.type == "redirected_statement":
        for redirect in command.parent.children_by_field_name("redirect"):
            parts += redirect.children_by_field_name("destination")[1:]
    words: list[str] = []
    for before, part in zip([None, *parts], parts, strict=False):
        joined = before and before.end_byte == part.start_byte
        words.append((words.pop() if joined else "") + _value(part))
    return words


def _value(node: "Node") -> str:
    """A word as the program will get it."""
    text = (node.text or b"").decode(errors="replace")
    if node.type in ("command_name", "concatenation"):
        return "".join(map(_value, node.children))
    if node.type == "string":
        data, pieces, at = node.text or b"", [], 1
        for child in node.named_children:
            if child.type != "string_content":
                pieces += [data[at : child.start_byte - node.start_byte], _COMPUTED.encode()]
                at = child.end_byte - node.start_byte
        return re.sub(r'\\([$`"\\])', r"\1", b"".join([*pieces, data[at:-1]]).decode(errors="replace"))
    if node.type == "raw_string":
        return text[1:-1]
    return re.sub(r"\\(.)", r"\1", text) if node.type in ("word", "number") else _COMPUTED


def _nodes(root: "Node") -> Iterator["Node"]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)


@cache
def _bash() -> "Language":
    import tree_sitter_bash
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())
