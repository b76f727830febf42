"""Proxy variables, as Go reads them."""

import pytest
from yarl import URL

from appwrapper.kube.proxies import proxy_from_environment

PROXY = "http://proxy.example:3128"


@pytest.mark.parametrize(
    ("no_proxy", "server", "is_direct"),
    [
        ("", "api.example.com", False),
        ("", "localhost:6443", True),
        ("", "127.0.0.2", True),
        ("", "[::1]", True),
        ("*", "api.example.com", True),
        ("other.example, *", "10.0.0.1", True),
        ("10.96.0.0/12", "10.100.0.1:6443", True),
        ("10.96.0.7/12", "10.100.0.1", True),
        ("10.96.0.0/12", "10.112.0.1", False),
        ("10.96.0.0/12", "api.example.com", False),
        ("10.96.0.0/12", "[fd00::1]", False),
        ("10.96.0.0/12", "[::ffff:10.96.0.1]", True),
        ("fd00::/8", "[fd00::1]:6443", True),
        ("10.0.0.1", "10.0.0.1:6443", True),
        ("10.0.0.1", "110.0.0.1", False),
        (".0.1", "10.0.0.1", False),
        ("10.0.0.1:6443", "10.0.0.1:6443", True),
        ("10.0.0.1:6443", "10.0.0.1", False),
        ("fd00:0::1", "[fd00::1]:6443", True),
        ("[fd00::1]:6443", "[fd00::1]:6443", True),
        ("[fd00::1]:6443", "[fd00::1]:443", False),
        ("example.com", "example.com", True),
        ("example.com", "api.example.com", True),
        ("example.com", "badexample.com", False),
        (".example.com", "api.example.com", True),
        (".example.com", "example.com", False),
        ("*.example.com", "a.b.example.com", True),
        ("*.example.com", "example.com", False),
        ("*example.com", "api.example.com", False),
        ("example.com:443", "api.example.com", True),
        ("example.com:443", "api.example.com:6443", False),
        (" other.example , EXAMPLE.com ", "API.example.COM", True),
        (",:443,10.0.0.0/99,[", "10.0.0.1", False),
    ],
)
def test_no_proxy(no_proxy, server, is_direct):
    found = proxy_from_environment(URL(f"https://{server}"), {"HTTPS_PROXY": PROXY, "NO_PROXY": no_proxy})
    assert found == (None if is_direct else PROXY)


@pytest.mark.parametrize(
    ("scheme", "environment", "expected"),
    [
        ("https", {"https_proxy": PROXY}, PROXY),
        ("https", {"HTTPS_PROXY": PROXY, "https_proxy": "http://other.example"}, PROXY),
        ("https", {"HTTPS_PROXY": "", "https_proxy": PROXY}, PROXY),
        ("https", {"HTTPS_PROXY": "proxy.example:3128"}, PROXY),
        ("https", {"HTTP_PROXY": PROXY, "ALL_PROXY": PROXY}, None),
        ("http", {"HTTP_PROXY": PROXY}, PROXY),
        ("https", {"HTTPS_PROXY": PROXY, "no_proxy": "*"}, None),
        ("https", {"HTTPS_PROXY": PROXY, "NO_PROXY": "other.example", "no_proxy": "*"}, PROXY),
    ],
)
def test_which_variable_counts(scheme, environment, expected):
    assert proxy_from_environment(URL(f"{scheme}://api.example.com"), environment) == expected
