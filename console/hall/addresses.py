"""This computer's addresses, read from its interfaces without sending anything."""

import re
import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

# Virtual machines, containers and VPNs: no phone in the hall is on these.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp)|virtual|vmware|vpn|tailscale", re.I
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless", re.I)


class Address(NamedTuple):
    ip: str
    interface: str

    @property
    def is_local(self) -> bool:
        """Whether it is on a real private network, as the hall's Wi-Fi is."""
        return IPv4Address(self.ip).is_private and not _VIRTUAL.search(self.interface)


LOOPBACK = Address("127.0.0.1", "this computer only")


def network_addresses() -> list[Address]:
    """The IPv4 addresses of the interfaces that are up, the likeliest for the hall first."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        Address(entry.address, name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down and _is_reachable(entry.address)
    ]
    return sorted(found, key=lambda at: (not at.is_local, not _WIRELESS.search(at.interface)))


def default_address() -> Address:
    """An address that may be open to the internet is used only if the arbiter picks it."""
    return next((address for address in network_addresses() if address.is_local), LOOPBACK)


def _is_reachable(ip: str) -> bool:
    address = IPv4Address(ip)
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)
