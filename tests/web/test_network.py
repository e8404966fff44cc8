"""The server's sockets, and which addresses it shares. Windows is played by mocks."""

import asyncio
import socket
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn

from scorekeep.web.server import addresses
from scorekeep.web.server import running as server
from scorekeep.web.sites.following import Following
from tests.phones import fetch
from tests.web.games_folder import folder


@pytest.fixture
def connections(monkeypatch):
    """For each connection that the server takes, its loop's class and its TCP_NODELAY."""
    seen = []
    make_transport = asyncio.SelectorEventLoop._make_socket_transport

    def noting(loop, connection, *arguments, **options):
        no_delay = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        seen.append(SimpleNamespace(loop=type(loop), no_delay=no_delay))
        return make_transport(loop, connection, *arguments, **options)

    monkeypatch.setattr(asyncio.SelectorEventLoop, "_make_socket_transport", noting)
    return seen


def open_the_board(ledger):
    with server.serving(folder(), Following(folder(), ledger), port=0) as served:
        assert fetch(served.url(served.board)).status == 200


def test_replies_are_sent_without_delay(mille, connections):
    open_the_board(mille)
    assert [bool(each.no_delay) for each in connections] == [True]


def test_the_default_loop_is_not_used_since_windows_would_stop_listening(
    mille, connections, monkeypatch
):
    class DefaultLoop(asyncio.SelectorEventLoop):
        pass

    monkeypatch.setattr("asyncio.events.new_event_loop", DefaultLoop)
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", lambda _: DefaultLoop, raising=False)
    open_the_board(mille)
    assert [each.loop for each in connections] == [asyncio.SelectorEventLoop]


@pytest.fixture
def shared(monkeypatch, tmp_path):
    """The addresses that are shared, given each adapter's."""
    monkeypatch.setattr(addresses, "_LINUX_ADAPTERS", tmp_path / "net", raising=False)

    def with_adapters(ips):
        adapters = [
            ifaddr.Adapter(name, f"{name} card", [ifaddr.IP(ip, 24, name) for ip in each])
            for name, each in ips.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        return list(addresses.home_addresses())

    return with_adapters


@pytest.mark.parametrize(
    "virtual", ["vboxnet0", "VirtualBox Host-Only Ethernet Adapter", "utun3", "wg0", "docker0"]
)
def test_private_addresses_are_shared_with_virtual_ones_last(shared, virtual):
    ips = {
        "lo": ["127.0.0.1"],
        virtual: ["192.168.56.1"],
        "eth0": ["172.17.0.1", "8.8.8.8", "169.254.1.1", "10.0.0.5"],
        "wlan0": ["192.168.100.1", "192.168.86.20"],
    }
    real = ["192.168.86.20", "192.168.100.1", "10.0.0.5", "172.17.0.1"]
    assert shared(ips) == [*real, "192.168.56.1"]


@pytest.mark.parametrize("special", ["192.0.0.4", "192.0.2.1", "198.18.0.1", "0.0.0.0"])
def test_a_special_address_is_no_home_network(shared, special):
    ips = {"clat4": [special], "rmnet0": ["100.70.0.1"], "wlan0": ["172.20.10.2"]}
    assert shared(ips) == ["172.20.10.2", "100.70.0.1"]


def test_a_disconnected_adapter_is_left_out_on_windows(shared, monkeypatch):
    states = {"Ethernet": SimpleNamespace(isup=False), "Wi-Fi": SimpleNamespace(isup=True)}
    monkeypatch.setitem(sys.modules, "psutil", SimpleNamespace(net_if_stats=lambda: states))
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="win32"), raising=False)
    ips = {"Ethernet": ["192.168.1.2"], "Wi-Fi": ["10.0.0.2"], "Unlisted": ["10.0.0.3"]}
    assert shared(ips) == ["10.0.0.2", "10.0.0.3"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked in another way")
def test_a_disconnected_adapter_is_left_out_on_linux(shared, tmp_path):
    for name, state in {"eth0": "down", "wlan0": "up", "usb0": "unknown"}.items():
        (tmp_path / "net" / name).mkdir(parents=True)
        (tmp_path / "net" / name / "operstate").write_text(f"{state}\n")
    ips = {"eth0": ["192.168.1.2"], "wlan0": ["10.0.0.2"], "usb0": ["10.0.0.3"]}
    assert shared(ips) == ["10.0.0.2", "10.0.0.3"]
