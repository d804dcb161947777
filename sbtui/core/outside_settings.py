"""The settings of what `sb` can reach outside itself."""

from sbtui.core.model import Strict


class OutsideSettings(Strict):
    pass
