from sbtui.agent import profiles
from sbtui.core.cache import cached
from sbtui.work.workforce import catalog
from sbtui.work.workforce.checks import read_spec


def test_a_value_is_made_again_only_for_a_new_version_or_a_damaged_file(home):
    assert cached("kind", "key", 1, lambda: {"made": 1}) == {"made": 1}
    assert cached("kind", "key", 1, lambda: {"made": 2}) == {"made": 1}
    assert cached("kind", "key", 2, lambda: {"made": 3}) == {"made": 3}
    [file] = (home / "state/cache").iterdir()
    file.write_text('{"cut')
    assert cached("kind", "key", 2, lambda: {"made": 4}) == {"made": 4}
    file.write_text(file.read_text().replace('"made": 4', '"made": 7'))
    assert cached("kind", "key", 2, lambda: {"made": 5}) == {"made": 5}


def test_a_cache_that_cannot_be_kept_stops_nothing(home):
    (home / "state").mkdir(parents=True)
    (home / "state/cache").touch()
    assert cached("kind", "key", 1, lambda: {"made": 1}) == {"made": 1}


def test_a_cached_profile_is_the_same_profile_and_follows_its_file(home):
    (file := home / "agents/mine/SOUL.yaml").parent.mkdir(parents=True)
    for top_k in (3, 4):
        file.write_text(f"defaults:\n  top_k: {top_k}\n  web: off\n")
        profiles.load_profile("mine")
        profiles._read.cache_clear()  # as in another process
        assert profiles.load_profile("mine").defaults.model_dump(exclude_unset=True) == {"top_k": top_k, "web": "off"}


def test_a_cached_workforce_is_the_same_as_its_file():
    catalog.list_workforces()
    for one in catalog.list_workforces().workforces:
        read = read_spec(catalog.file_of(one.id))
        assert (one.spec, one.text) == (read.spec, read.text)
