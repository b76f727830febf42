"""This module chooses the proxy for an API server as Go does, and so as kubectl does.

The `kubernetes` client and the standard library read NO_PROXY differently: they miss CIDRs or default ports, let
`.example.com` match `example.com` itself, and prefer the lower-case variables.
"""

from collections.abc import Mapping
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from yarl import URL


def proxy_from_environment(server: URL, environment: Mapping[str, str]) -> str | None:
    """Returns the URL of the proxy that the environment names for the server, or None for a direct connection."""
    proxy = _variable(environment, f"{server.scheme}_proxy")
    if not proxy or _is_loopback(server):
        return None
    for entry in _variable(environment, "no_proxy").lower().split(","):
        if _matches(entry.strip(), server):
            return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _variable(environment: Mapping[str, str], name: str) -> str:
    return environment.get(name.upper()) or environment.get(name.lower(), "")


def _is_loopback(server: URL) -> bool:
    address = _parse_address(server.host or "")
    return address.is_loopback if address else server.host == "localhost"


def _matches(entry: str, server: URL) -> bool:
    """Says whether one entry of NO_PROXY covers the server. A malformed entry covers nothing."""
    if entry == "*":
        return True
    address = _parse_address(server.host or "")
    if "/" in entry:
        return address is not None and _is_in_network(address, entry)
    host, port = _split_port(entry)
    if not host or (port and port != str(server.port)):
        return False
    if address:
        return address == _parse_address(host)
    name = server.host or ""
    if host.startswith((".", "*.")):
        return name.endswith(host.removeprefix("*"))
    return name == host or name.endswith(f".{host}")


def _is_in_network(address: IPv4Address | IPv6Address, cidr: str) -> bool:
    try:
        return address in ip_network(cidr, strict=False)
    except ValueError:
        return False


def _split_port(entry: str) -> tuple[str, str]:
    """Returns the host and the port, which may be empty. An IPv6 address has a port only if it is in brackets."""
    host, colon, port = entry.rpartition(":")
    if host.startswith("[") and host.endswith("]"):
        return host[1:-1], port
    if colon and ":" not in host:
        return host, port
    return entry, ""


def _parse_address(host: str) -> IPv4Address | IPv6Address | None:
    """Returns the IP address that the host spells, or None if the host is a name."""
    try:
        address = ip_address(host)
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address
