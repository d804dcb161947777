import pytest

from sbtui.core.config import config_path, load_settings
from sbtui.core.config_edit import save_setting
from sbtui.core.errors import SbError

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_config_reads_the_same_however_it_was_saved(encoding):
    config_path().write_bytes("web: on\r\nprivacy:\r\n  private: Café/\r\n".encode(encoding))
    settings = load_settings()
    assert (settings.web, settings.privacy.private) == ("on", ["Café/"])


def test_a_variable_beats_the_file_and_leaves_its_neighbours(monkeypatch):
    config_path().write_text("providers:\n  mine: {model: a, on_device: true}\n")
    monkeypatch.setenv("SB_PROVIDERS__MINE__MODEL", "b")
    mine = load_settings().providers["mine"]
    assert (mine.model, mine.on_device) == ("b", True)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("web: off\ntop_k: many\n", "line 2: top_k"),
        ("web: off\nprivacy:\n  privat: [a]\n", "line 3: privacy.privat: no such key"),
        ("privacy: {private: [a]}\nweb: off\nprivacy: {private: [b]}\n", "line 3: privacy is given twice"),
        ("web: off\n\ttop_k: 3\n", "line 2"),
        ("- a\n", "line 1"),
        (ALIAS_BOMB, "aliases"),
        ("a: " + "[" * 500, "nests deeper"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=range(8),
)
def test_a_wrong_setting_is_named_with_its_line(text, complaint):
    config_path().write_text(text)
    with pytest.raises(SbError, match=complaint):
        load_settings()


def test_a_wrong_variable_is_named(monkeypatch):
    monkeypatch.setenv("SB_TOP_K", "0")
    with pytest.raises(SbError, match="SB_TOP_K"):
        load_settings()


@pytest.mark.parametrize("before", ["# mine\n", "# mine\ntop_k: wrong\nweb: 'off'  # quiet\n"])
def test_saving_keeps_comments_and_can_mend_a_wrong_value(before):
    config_path().write_text(before)
    save_setting("top_k", "5")
    save_setting("embedding.model", "no")
    save_setting("privacy.private", '["a/", "b"]')
    settings = load_settings()
    assert (settings.top_k, settings.embedding.model, settings.privacy.private) == (5, "no", ["a/", "b"])
    assert config_path().read_text().count("#") == before.count("#")


def test_a_wrong_value_is_not_saved():
    with pytest.raises(SbError, match="web"):
        save_setting("web", "maybe")
    assert not config_path().exists()
