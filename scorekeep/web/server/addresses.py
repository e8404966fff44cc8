"""Where the pages can be found. It stays the same from one run to the next."""

import re
import secrets
import string
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

import ifaddr

from scorekeep.records.folder import GamesFolder

# The adapters of virtual machines, containers and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = (
    r"(?i)^(?:docker|br-|veth|virbr|vme?net|vnic|vbox|lx[cd]|cni|podman|bridge1\d\d|ipsec)"
    r"|^(?:u?tun|tap|wg|zt|ppp)|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale"
    r"|zerotier|nordlynx|hamachi|anyconnect"
)
# Likeliest first. The last is for carriers and VPNs, though a few routers use it too.
# No phone can reach the other special ranges, such as 192.0.0.4 on a network with only IPv6.
_HOME_NETWORKS = [
    IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")
]
_LINUX_ADAPTERS = Path("/sys/class/net")


class Address(NamedTuple):
    """The secret that each page's path ends in, and the port."""

    board: str
    entry: str
    club_entry: str  # a club member's bookmark must not open a game at home
    organiser: str
    port: int


def usual_address(folder: GamesFolder, *, new_secrets: bool = False) -> Address:
    """Whatever is not remembered, or is damaged, is made anew."""
    stored = folder.recall("address")
    old = stored if isinstance(stored, dict) else {}

    def secret(page: str) -> str:
        is_sound = re.fullmatch("[a-z]{20}", str(old.get(page)))
        return old[page] if is_sound and not new_secrets else _secret()

    port = old["port"] if old.get("port") in range(2**16) else 0
    return Address(
        secret("board"), secret("entry"), secret("club_entry"), secret("organiser"), int(port)
    )


def remember_address(folder: GamesFolder, address: Address) -> None:
    folder.remember("address", address._asdict())


class _Candidate(NamedTuple):
    """They sort with the likeliest first."""

    is_virtual: bool
    network_rank: int
    ip: IPv4Address
    adapter: str


def home_addresses() -> dict[str, str]:
    """This computer's private addresses, likeliest first, with each one's adapter."""
    disconnected = _disconnected_adapters()
    candidates = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(re.search(_VIRTUAL, adapter.nice_name))
        for address in adapter.ips:
            # On Windows it is the address that bears the connection's name, such as Wi-Fi.
            if not address.is_IPv4 or address.nice_name in disconnected:
                continue
            ip = IPv4Address(address.ip)
            for rank, network in enumerate(_HOME_NETWORKS):
                if ip in network:
                    candidates.append(_Candidate(is_virtual, rank, ip, adapter.nice_name))
    return {str(each.ip): each.adapter for each in sorted(candidates)}


def _disconnected_adapters() -> set[str]:
    """They can keep their old addresses. One whose state is not known counts as connected."""
    with suppress(ImportError, OSError):
        if sys.platform == "win32":
            import psutil

            return {name for name, state in psutil.net_if_stats().items() if not state.isup}
        states = _LINUX_ADAPTERS.glob("*/operstate")
        return {state.parent.name for state in states if state.read_bytes().strip() == b"down"}
    return set()


def _secret() -> str:
    # Small letters are the easiest to type with a TV's remote control.
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(20))
