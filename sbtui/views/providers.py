"""Providers, their models and the model host."""

from rich.text import Text

from sbtui.providers.host import HostStatus


def host(status: HostStatus) -> Text:
    if status.running:
        return Text(f"The model host is running (pid {status.pid}).")
    return Text("The model host is not running. It starts when it is needed.")
