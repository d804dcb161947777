import threading

from sbtui.core.locks import claim, is_locked, lock, try_lock


def test_a_lock_is_held_until_its_file_is_closed(tmp_path):
    path = tmp_path / "one.lock"
    with lock(path):
        assert is_locked(path)
        assert claim(path) is None
        assert try_lock(path, shared=True) is None
    assert not is_locked(path)


def test_someone_who_only_looks_does_not_make_a_claim_fail(tmp_path):
    path = tmp_path / "one.lock"
    looking = lock(path, shared=True)
    assert try_lock(path) is None
    assert not is_locked(path)
    threading.Timer(0.02, looking.close).start()
    with claim(path):
        assert is_locked(path)
