"""This machine's addresses on the networks around it."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, but no phone can reach them.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtualbox|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    host: str
    interface: str
    likely: bool = True
    """Whether it looks like home Wi-Fi or Ethernet. No other is opened without being picked."""


def addresses() -> list[Address]:
    """The likeliest first. IPv4 only: every home router speaks it, and it makes a small code."""
    found = {
        ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    }
    listed = [
        Address(str(ip), name, ip.is_private and not _VIRTUAL.search(name))
        for ip, name in found.items()
    ]
    return sorted(listed, key=lambda one: (not one.likely, not one.host.startswith("192.168.")))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
