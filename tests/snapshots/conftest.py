from tests.support.screen import account, notes  # noqa: F401
