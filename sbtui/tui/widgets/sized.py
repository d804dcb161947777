"""A screen whose style classes say how much room the terminal has."""

from textual import events
from textual.screen import Screen

WIDE_FROM, TALL_FROM = 110, 30


class SizedScreen(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE_FROM, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL_FROM, "-tall")]

    def __init__(self, name: str | None = None, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(name, id, classes)
        # Textual sets these only after the first paint, which would show the wrong layout for a moment.
        width, height = self.app.size
        self.add_class("-wide" if width >= WIDE_FROM else "-narrow", update=False)
        self.add_class("-tall" if height >= TALL_FROM else "-short", update=False)
        self._shown_before = False

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Each widget was styled as it was mounted, a moment ago.
        event.refresh_styles &= self._shown_before
        self._shown_before = True
