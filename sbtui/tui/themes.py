"""Themes. Drawing code names only the terminal's sixteen colours, and the theme says what each looks like.

So a change of theme redraws nothing but the paint, and the views that the command line shares follow it too.
"""

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    name="secondbrain",
    primary="#8fb0ff",
    secondary="#74d0d6",
    accent="#c9a6fa",
    success="#8bd49c",
    warning="#f0c274",
    error="#f5838f",
    foreground="#d8dcea",
    background="#13151d",
    surface="#1c1f2b",
    panel="#282c3d",
)
LIGHT = Theme(
    name="secondbrain-light",
    primary="#2d55c4",
    secondary="#0b7079",
    accent="#7a3fc0",
    success="#1c7a3c",
    warning="#925c00",
    error="#c02c40",
    foreground="#23262f",
    background="#fbfaf6",
    surface="#f0eee7",
    panel="#e2dfd5",
    dark=False,
)


def terminal_colours(theme: Theme) -> TerminalTheme:
    """The sixteen colours under a theme that has its own."""
    variables = theme.to_color_system().generate()
    back, fore = Color.parse(variables["background"]), Color.parse(variables["foreground"])
    roles = ("error", "success", "warning", "primary", "accent", "secondary")

    def readable(colour: Color) -> Color:
        # Some themes mean a colour for fills only, and it would vanish as text.
        return colour.blend(fore, 0.5) if abs(colour.brightness - back.brightness) < 0.3 else colour

    hues = [readable(Color.parse(variables[role])).rgb for role in roles]
    return TerminalTheme(back.rgb, fore.rgb, [back.rgb, *hues, fore.rgb], [back.blend(fore, 0.3).rgb, *hues, fore.rgb])
