"""What the footer says of a chat: its mode, profile, model, web setting and working folder."""

from pathlib import Path

from rich.style import Style
from rich.text import Text

from sbtui.agent.chat import Chat
from sbtui.tui.dialogs.folders import short_path
from sbtui.tui.drawing.rows import ACCENT, MUTED, WARN, on_click, one_line
from sbtui.tui.widgets.bar import DOT


def chat_settings(chat: Chat) -> list[Text]:
    """The footer's left end, longest first."""
    settings, session = chat.settings, chat.session
    acts_unasked = settings.permission_mode in ("auto_edit", "bypass")
    modes: list[str] = [settings.chat_mode]
    if settings.permission_mode not in ("ask", settings.chat_mode):
        modes.append(settings.permission_mode)
    mode = _setting(" ".join(modes), "/mode", WARN if acts_unasked else ACCENT)
    profile = _setting(settings.agent_profile, "/agent")
    model = _setting(f"{settings.provider}/{session.model}" if session.model else settings.provider, "/provider")
    web = _setting(f"web {settings.web}", "/web")
    path = one_line(short_path(chat.folder))
    folder, name = Text(path, MUTED), Text(f"…/{Path(path).name}" if "/" in path[2:] else path, MUTED)
    every = [mode, profile, model, web]
    # Where it may act without asking matters more than the profile and the web setting.
    shorter = [[mode, model, name], [mode, name]] if acts_unasked else [every, [mode, model]]
    return [DOT.join(parts) for parts in ([*every, folder], [*every, name], *shorter, [mode])]


def _setting(words: str, command: str, style: Style = MUTED) -> Text:
    return Text(one_line(words), style + on_click(f"screen.command('{command}')"))
