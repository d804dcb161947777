"""Which network addresses a model may send a request to."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

_NAT64 = ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    found = _unwrapped(address)
    site_local = isinstance(found, IPv6Address) and found.is_site_local
    return found.is_global and not (found.is_multicast or found.is_reserved or site_local)


def may_be_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        address = _unwrapped(host)
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def may_reach(host: str, address: str, allowed: Iterable[str]) -> bool:
    """`address` is one that `host` resolves to. `allowed` holds host names, addresses and networks, or `*`."""
    return is_public(address) or any(_covers(entry, host, address) for entry in allowed)


def _covers(entry: str, host: str, address: str) -> bool:
    with suppress(ValueError):
        return _unwrapped(address) in ip_network(entry, strict=False)
    return entry.lower() in ("*", host.lower())


def _unwrapped(address: str) -> IPv4Address | IPv6Address:
    """An IPv6 address that only carries an IPv4 one is judged as that."""
    found = ip_address(address)
    if isinstance(found, IPv4Address):
        return found
    return IPv4Address(int(found) & 0xFFFFFFFF) if found in _NAT64 else found.ipv4_mapped or found.sixtofour or found
