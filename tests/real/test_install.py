"""The package, installed away from the checkout, does the main job with all its data."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = str(Path(sys.executable).with_name("uv"))
DATA = "from sbtui.core.home import bundled; print(sorted(file.name for file in bundled('styles').glob('*.tcss')))"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.timeout(400)
def test_a_wheel_works_outside_the_checkout(tmp_path):
    for name in run("git", "-C", ROOT, "ls-files", "-z").split("\0")[:-1]:
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "source" / name)
    run(UV, "build", "--wheel", "-o", tmp_path / "dist", tmp_path / "source")
    shutil.rmtree(tmp_path / "source")
    run(UV, "venv", "-p", sys.executable, tmp_path / "venv")
    run(UV, "pip", "install", "-p", tmp_path / "venv", "-c", ROOT / "constraints.txt", *tmp_path.glob("dist/*.whl"))
    sb, python = tmp_path / "venv/bin/sb", tmp_path / "venv/bin/python"

    answer = json.loads(run(sb, "ask", "When does Alpha ship?", "--json"))
    assert "vault/01_projects/project-alpha.md" in [cited["path"] for cited in answer["local_citations"]]
    assert "portfolio_scouts" in run(sb, "workforce", "list")
    run(sb, "workforce", "lint")
    run(python, "-c", "import sbtui.tui.app, sbtui.serve.mcp")
    assert run(python, "-c", DATA).strip() == str(sorted(file.name for file in ROOT.glob("styles/*.tcss")))
