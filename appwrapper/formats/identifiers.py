"""These are the API server's rules for names, and for the keys and values of labels."""

import re

# Each rule in the words of a message.
DNS_LABEL_RULE = "up to 63 lower-case letters, digits and dashes"
DNS_SUBDOMAIN_RULE = "lower-case letters, digits, dots and dashes"
LABEL_RULE = "up to 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end"

_DNS_WORD = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?")
_LABEL_WORD = re.compile(r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")


def is_dns_label(text: str) -> bool:
    """Says whether the text can name a namespace or a Service."""
    return len(text) <= 63 and bool(_DNS_WORD.fullmatch(text))


def is_dns_subdomain(text: str) -> bool:
    """Says whether the text can name an object of most kinds."""
    return len(text) <= 253 and all(map(_DNS_WORD.fullmatch, text.split(".")))


def is_label_value(text: str) -> bool:
    """Says whether a label can hold the text."""
    return not text or bool(_LABEL_WORD.fullmatch(text))


def is_label_key(text: str) -> bool:
    """Says whether the text can be the key of a label: a word, with or without a domain and a slash before it."""
    domain, slash, word = text.rpartition("/")
    return bool(_LABEL_WORD.fullmatch(word)) and (not slash or is_dns_subdomain(domain))
