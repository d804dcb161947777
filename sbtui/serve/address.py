"""Where the server listens, and which names a request may call it by."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from sbtui.core.errors import SbError, UsageError
from sbtui.store.tokens import owners_key

SHORTEST_KEY = 20


@dataclass(frozen=True)
class Address:
    url: str
    """As people are to type it."""
    on_loopback: bool = True
    names: frozenset[str] = frozenset({"localhost"})

    def accepts(self, host: str, origin: str | None) -> bool:
        """Another site can point its own name at this machine, or have a browser send requests from its pages."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            known = name in self.names or ip_address(name).is_loopback or not self.on_loopback
        except ValueError:
            return False
        return known and origin in (None, self.url, f"http://{host}", f"https://{host}")


def listen(host: str, port: int, public_url: str | None = None) -> tuple[socket.socket, Address]:
    public = _checked(public_url) if public_url else ""
    try:
        family, _, _, _, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        bound = ip_address(place[0])
        if (public or not bound.is_loopback) and 0 < len(owners_key()) < SHORTEST_KEY:
            raise SbError(f"SB_API_KEY is short enough to guess. Use {SHORTEST_KEY} characters or more, or unset it.")
        listener = socket.create_server(place, family=family, backlog=1024)
    except UnicodeError:
        raise UsageError("--host is neither a name nor an address. Give one such as 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SbError(f"Port {port} is in use. Stop what is listening there, or give another --port.") from None
        raise SbError(f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port.") from None
    # Connections inherit this, and a reply's last piece then does not wait for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = (socket.gethostname() if bound.is_unspecified else host).lower()
    in_url = f"[{name}]" if ":" in name else name
    direct = f"http://{in_url}:{listener.getsockname()[1]}"
    names = frozenset({"localhost", name, urlsplit(public).hostname or name})
    return listener, Address(public or direct, bound.is_loopback, names)


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url.strip().lower())
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/") and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise UsageError("--public-url is a scheme and a host with no path, such as https://notes.example.com.")
