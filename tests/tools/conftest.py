from tests.support.files import agent, vault  # noqa: F401
from tests.support.outside import call  # noqa: F401
from tests.support.website import other_site, site  # noqa: F401
