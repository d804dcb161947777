from tests.support.commands import repository, user_home  # noqa: F401
from tests.support.reports import plant  # noqa: F401
