"""`shell_exec`, `run_script`, `install_library` and `run_tests`."""

import shlex
from typing import Annotated, Literal

from pydantic import Field

from sbtui.core.errors import SbError
from sbtui.core.model import Strict
from sbtui.policy.commands import code_destruction, destruction
from sbtui.tools.base import Prepared, Tool, ToolContext
from sbtui.tools.commands import toolchain
from sbtui.tools.commands.command import TIMEOUT_S, Command, prepare_command

LONG_TIMEOUT_S = 600
Seconds = Annotated[float, Field(gt=0, le=86_400)]


class ShellExec(Strict):
    command: str
    timeout_s: Seconds = TIMEOUT_S
    outside_sandbox: bool = Field(False, description="Only if it needs the network or must write elsewhere; this asks")


class RunScript(Strict):
    script: str = Field(min_length=1, description="The script's text")
    language: Literal["python", "bash", "node"] = "python"
    timeout_s: Seconds = TIMEOUT_S


class InstallLibrary(Strict):
    packages: list[Annotated[str, Field(pattern=r"^[\w@][^\s]*$")]] = Field(min_length=1)
    ecosystem: Literal["python", "node", "rust", "go"] | None = Field(None, description="By default the project's own")


class RunTests(Strict):
    arguments: list[str] = Field([], description="For the test command: a file, a test's name, options")
    timeout_s: Seconds = LONG_TIMEOUT_S


def _shell(given: ShellExec, context: ToolContext) -> Prepared:
    leaves = "the model asked for that" if given.outside_sandbox else ""
    return prepare_command(Command(given.command, destruction(given.command), leaves, given.timeout_s), context)


def _script(given: RunScript, context: ToolContext) -> Prepared:
    if given.language == "bash":
        return _shell(ShellExec(command=given.script, timeout_s=given.timeout_s), context)
    program = toolchain.python_in(context.folder) if given.language == "python" else "node"
    # A here-document shows the script in the approval as it was written, with no quoting added.
    end = "END"
    while end in given.script:
        end += "_"
    line = f"{program} - <<'{end}'\n{given.script.rstrip()}\n{end}"
    return prepare_command(Command(line, code_destruction(given.script), timeout_s=given.timeout_s), context)


def _install(given: InstallLibrary, context: ToolContext) -> Prepared:
    line = toolchain.install_command(context.folder, given.packages, given.ecosystem)
    return prepare_command(Command(line, leaves="installing needs the network", timeout_s=LONG_TIMEOUT_S), context)


def _tests(given: RunTests, context: ToolContext) -> Prepared:
    if not (found := toolchain.test_commands(context.folder)):
        raise SbError(f"No test command was found in {context.folder}. Look in its README, and use shell_exec.")
    separator = " --" if given.arguments and found[0].startswith("npm ") else ""
    line = f"{found[0]}{separator} {shlex.join(given.arguments)}".rstrip()
    return prepare_command(Command(line, destruction(line), timeout_s=given.timeout_s), context)


shell_exec = Tool(
    "shell_exec",
    "Run a bash command in the working folder. It gets no input, and whatever it starts ends with it.",
    ShellExec,
    _shell,
)
run_script = Tool("run_script", "Run a short script in the working folder.", RunScript, _script)
install_library = Tool("install_library", "Install packages into the project.", InstallLibrary, _install)
run_tests = Tool("run_tests", "Find the project's test command, and run it.", RunTests, _tests)
