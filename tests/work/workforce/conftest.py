from tests.support.jobs import start_worker  # noqa: F401
from tests.support.workforces import late_notes  # noqa: F401
