import shutil

from sbtui.commands.doctor import checkup
from sbtui.core.config import config_path
from sbtui.store.runtime import runtime


def faults():
    return {check.name: f"{check.detail} {check.fix}" for check in checkup().checks if check.status == "fault"}


def test_a_sound_set_up_passes_every_check(sb, notes):
    result = sb("doctor", "--json").json
    assert result["ok"]
    assert {"config", "databases", "index", "embedder", "providers", "sandbox", "mcp"} <= {
        check["name"] for check in result["checks"]
    }


def test_a_wrong_setting_is_the_one_fault(sb):
    config_path().write_text("top_k: many\n")
    assert "line 1" in sb("doctor", code=1).out
    assert list(faults()) == ["config"]


def test_each_fault_comes_with_its_fix(notes):
    config_path().write_text("provider: openai\nmcp_servers:\n  broken: {command: no-such-program}\n")
    shutil.rmtree(notes)
    found = faults()
    assert "OPENAI_API_KEY" in found["providers"]
    assert "sb sources remove notes" in found["index"]
    assert "no-such-program" in found["mcp"]


def test_a_damaged_database_is_found():
    runtime.path.write_bytes(b"not a database" * 100)
    assert "sb restore" in faults()["databases"]
