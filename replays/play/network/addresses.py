"""The addresses at which a guest may reach this computer."""

from ipaddress import ip_address

import ifaddr

LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The addresses that stand for all of IPv4 and all of IPv6, each with its loopback address."""


def listened_addresses(bind: str) -> dict[str, str]:
    """What a server that listens on `bind` answers at, likeliest first, with each adapter's name.

    A home network comes first, then a public or VPN address, and loopback last.
    """
    if bind not in LOOPBACK_OF:
        return {bind: ""}
    found = {
        ip.ip if isinstance(ip.ip, str) else ip.ip[0]: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv6 == (bind == "::")
    }
    # A link-local IPv6 address works only with the name of an adapter on the guest's computer.
    usable = sorted((each for each in found if not each.startswith("fe80:")), key=_rank)
    return {each: found[each] for each in usable} or {LOOPBACK_OF[bind]: ""}


def _rank(address: str) -> tuple[bool, ...]:
    ip = ip_address(address)
    # On the network of its own virtual machines or containers, a computer is usually number 1.
    looks_virtual = address.startswith("172.") or address.endswith(".1")
    return ip.is_loopback, ip.is_link_local, looks_virtual, not ip.is_private
