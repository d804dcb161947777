"""The commands by which a project is tested, checked and given a library, told from its files."""

import json
import re
import shlex
from contextlib import suppress
from pathlib import Path

from sbtui.core.errors import SbError
from sbtui.notes import readers

_TEST_SCRIPTS = ("ops/test", "script/test", "scripts/test", "scripts/test.sh", "bin/test", "test.sh")
_TESTS_BY_FILE = {
    "Cargo.toml": "cargo test",
    "go.mod": "go test ./...",
    "gradlew": "./gradlew test",
    "pom.xml": "mvn test",
    "mix.exs": "mix test",
    ".rspec": "bundle exec rspec",
    "Package.swift": "swift test",
}
_CHECKS_BY_FILE = {"Cargo.toml": "cargo clippy", "go.mod": "go vet ./..."}
_NODE_LOCKS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_PYTHON_FILES = ("pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", "requirements.txt", "requirements-dev.txt")
_PYTHON_CHECKS = {"ruff": "ruff check .", "mypy": "mypy", "pyright": "pyright", "flake8": "flake8"}


def test_commands(folder: Path) -> list[str]:
    """Best first. A test runner comes before the scripts that wrap it, as those often install things too."""
    found = []
    if "test" in _node_scripts(folder):
        found.append(f"{_node_manager(folder)} run test")
    if runner := _python_runner(folder):
        found.append(f"{python_in(folder)} -m {runner}")
    found += [command for name, command in _TESTS_BY_FILE.items() if (folder / name).is_file()]
    found += _recipes(folder, "test")
    return found + [f"./{name}" for name in _TEST_SCRIPTS if (folder / name).is_file()]


def check_commands(folder: Path) -> list[str]:
    """Linters, type checkers and builds."""
    scripts, config = _node_scripts(folder), _python_config(folder)
    found = [f"{_node_manager(folder)} run {name}" for name in ("lint", "typecheck", "build") if name in scripts]
    found += [
        f"{python_in(folder)} -m {command}"
        for name, command in _PYTHON_CHECKS.items()
        if re.search(rf"^\[(tool\.)?{name}\b", config, re.MULTILINE)
    ]
    found += [command for name, command in _CHECKS_BY_FILE.items() if (folder / name).is_file()]
    return found + _recipes(folder, "lint") + _recipes(folder, "check")


def install_command(folder: Path, packages: list[str], ecosystem: str | None) -> str:
    """Installs into the project, never into the system's Python."""
    marks = {"python": _PYTHON_FILES, "node": ["package.json"], "rust": ["Cargo.toml"], "go": ["go.mod"]}
    present = [name for name, files in marks.items() if any((folder / file).is_file() for file in files)]
    if not ecosystem and len(present) > 1:
        raise SbError(f"This project uses {' and '.join(present)}. Say which in `ecosystem`.")
    match ecosystem or next(iter(present), "python"):
        case "node":
            start = f"{_node_manager(folder)} add"
        case "rust":
            start = "cargo add"
        case "go":
            start = "go get"
        case _ if (folder / "uv.lock").is_file():
            start = "uv add"
        case _ if (folder / "poetry.lock").is_file():
            start = "poetry add"
        case _ if python_in(folder) != "python3":
            start = f"{python_in(folder)} -m pip install"
        case _:
            start = "python3 -m venv .venv && .venv/bin/python -m pip install"
    return f"{start} {shlex.join(packages)}"


def python_in(folder: Path) -> str:
    return next((name for name in (".venv/bin/python", "venv/bin/python") if (folder / name).exists()), "python3")


def _python_runner(folder: Path) -> str:
    patterns = (f"{place}{name}" for place in ("", "tests/**/", "test/**/") for name in ("test_*.py", "*_test.py"))
    example = next((file for pattern in patterns for file in folder.glob(pattern)), None)
    if "pytest" in _python_config(folder) or (example and "unittest" not in _text(example)):
        return "pytest"
    if not example:
        return ""
    top = example.relative_to(folder).parts[0]
    return (
        "unittest"
        if example.parent == folder or (folder / top / "__init__.py").exists()
        else f"unittest discover {top}"
    )


def _python_config(folder: Path) -> str:
    return "\n".join(_text(folder / name) for name in _PYTHON_FILES)


def _node_scripts(folder: Path) -> set[str]:
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        scripts = json.loads(_text(folder / "package.json"))["scripts"]
        return {name for name, command in scripts.items() if "no test specified" not in command}
    return set()


def _node_manager(folder: Path) -> str:
    return next((manager for lock, manager in _NODE_LOCKS.items() if (folder / lock).is_file()), "npm")


def _recipes(folder: Path, name: str) -> list[str]:
    files = {"make": "Makefile", "just": "justfile"}
    return [f"{tool} {name}" for tool, file in files.items() if re.search(rf"(?m)^{name} *:", _text(folder / file))]


def _text(file: Path) -> str:
    try:
        return readers.read_text(file)
    except SbError:
        return ""
