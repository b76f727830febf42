import pytest

from appwrapper.formats.identifiers import is_dns_label, is_dns_subdomain, is_label_key, is_label_value


@pytest.mark.parametrize(
    ("rule", "accepted", "refused"),
    [
        (is_dns_label, ["a", "0-a", "a" * 63], ["", "a.b", "A", "a-", "a" * 64, "a\n"]),
        (is_dns_subdomain, ["a", "a.b-c", "a" * 253], ["", "a..b", "a.-b", "a_b", "a/b", "a" * 254]),
        (is_label_value, ["", "A_b.c", "a" * 63], ["a b", "_a", "a/b", "\u00e9", "a" * 64]),
        (is_label_key, ["A", "example.com/A_b"], ["", "/a", "a/", "a/b/c", "Example.com/a", "a/" + "b" * 64]),
    ],
)
def test_rules(rule, accepted, refused):
    assert [each for each in accepted + refused if rule(each)] == accepted
