"""Where the pages can be found. It stays the same from one run to the next."""

import ipaddress
import re
import secrets
import string
from contextlib import suppress
from typing import NamedTuple

import ifaddr

from scorekeep.storage.memory import recall, remember


class Address(NamedTuple):
    board: str  # the secret that each page's path ends in
    entry: str
    port: int = 0


def usual_address(*, new_secrets: bool = False) -> Address:
    with suppress(TypeError):  # nothing is remembered, or it is damaged
        old = Address(**recall("address"))
        if re.fullmatch("[a-z]{40}", old.board + old.entry) and old.port in range(2**16):
            return Address(_secret(), _secret(), old.port) if new_secrets else old
    return Address(_secret(), _secret())


def remember_address(address: Address) -> None:
    remember("address", address._asdict())


def home_addresses() -> list[str]:
    """This computer's private addresses. Listing them sends nothing."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = {ipaddress.IPv4Address(ip.ip) for ip in ips if ip.is_IPv4}
    private = (str(ip) for ip in found if not (ip.is_global or ip.is_loopback or ip.is_link_local))
    # Home routers give out 192.168 or 10 addresses. The rest are more often containers or a VPN.
    return sorted(private, key=lambda ip: (not ip.startswith("192."), not ip.startswith("10."), ip))


def _secret() -> str:
    # Small letters are the easiest to type with a TV's remote control.
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(20))
