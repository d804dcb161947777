from tests.support.serving import hosted, site  # noqa: F401
