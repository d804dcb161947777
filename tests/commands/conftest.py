from tests.support.files import agent, vault  # noqa: F401
