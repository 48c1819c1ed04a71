"""Where a request came from."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

REMEMBERED = 4096  # a player's address comes again with every move


def client_address(request: HttpRequest) -> str:
    """What the outermost of our proxies saw. Entries further left are the client's own claims."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    if 0 < settings.PROXY_COUNT <= len(forwarded):
        with suppress(ValueError):
            return _address_in(forwarded[-settings.PROXY_COUNT])
    return str(request.META.get("REMOTE_ADDR", ""))


def network_of(request: HttpRequest) -> str:
    """What limits count by. One IPv6 subscriber has a whole /64 to choose addresses from."""
    return _network_of(request.META["REMOTE_ADDR"])


@lru_cache(maxsize=REMEMBERED)
def _address_in(entry: str) -> str:
    return str(ip_address(_without_port(entry.strip())))


@lru_cache(maxsize=REMEMBERED)
def _network_of(address: str) -> str:
    with suppress(ValueError):
        if isinstance(parsed := ip_address(address), IPv6Address):
            return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def _without_port(entry: str) -> str:
    if entry.startswith("["):
        return entry[1:].partition("]")[0]
    return entry.partition(":")[0] if entry.count(":") == 1 else entry
