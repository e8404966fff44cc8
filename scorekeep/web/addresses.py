"""Where the pages can be found. It stays the same from one run to the next."""

import ipaddress
import re
import secrets
import string
from typing import NamedTuple

import ifaddr

from scorekeep.storage.memory import recall, remember

# The adapters of virtual machines, containers and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = (
    r"(?i)^(?:docker|br-|veth|virbr|vme?net|vnic|vbox|lx[cd]|cni|podman|bridge1\d\d|ipsec)"
    r"|^(?:u?tun|tap|wg|zt|ppp)|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale"
    r"|zerotier|nordlynx|hamachi|anyconnect"
)


class Address(NamedTuple):
    """The secret that each page's path ends in, and the port."""

    board: str
    entry: str
    club_entry: str  # a club member's bookmark must not open a game at home
    organiser: str
    port: int


def usual_address(*, new_secrets: bool = False) -> Address:
    """Whatever is not remembered, or is damaged, is made anew."""
    stored = recall("address")
    old = stored if isinstance(stored, dict) else {}

    def secret(page: str) -> str:
        is_sound = re.fullmatch("[a-z]{20}", str(old.get(page)))
        return old[page] if is_sound and not new_secrets else _secret()

    port = old["port"] if old.get("port") in range(2**16) else 0
    return Address(
        secret("board"), secret("entry"), secret("club_entry"), secret("organiser"), int(port)
    )


def remember_address(address: Address) -> None:
    remember("address", address._asdict())


def home_addresses() -> dict[str, str]:
    """This computer's private addresses, likeliest first, with each one's adapter."""
    found = [
        (ipaddress.IPv4Address(ip.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]

    def unlikeliness(each: tuple[ipaddress.IPv4Address, str]) -> tuple[object, ...]:
        # Home routers give out 192.168 or 10 addresses.
        ip, adapter = each
        return bool(re.search(_VIRTUAL, adapter)), ip.packed[0] != 192, ip.packed[0] != 10, ip

    return {
        str(ip): adapter
        for ip, adapter in sorted(found, key=unlikeliness)
        if not (ip.is_global or ip.is_loopback or ip.is_link_local)
    }


def _secret() -> str:
    # Small letters are the easiest to type with a TV's remote control.
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(20))
