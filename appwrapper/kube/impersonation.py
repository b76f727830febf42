"""This module asks the API server to treat requests as another user's, which the `kubernetes` client cannot do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote

from appwrapper.formats.trees import Json


@dataclass(frozen=True, slots=True)
class Impersonation:
    """An Impersonation is the identity to act as. An empty one leaves the credentials' own identity in force."""

    user: str = ""
    groups: tuple[str, ...] = ()
    uid: str = ""
    extra: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def parse(cls, user: Json) -> Self:
        """Reads the `as` fields of a kubeconfig's user.

        A field of the wrong type raises ValueError. To pass over it would be to act with the user's own rights.
        """
        extra = user.get("as-user-extra", {})
        if not isinstance(extra, dict):
            raise ValueError("as-user-extra must be a mapping")
        return cls(
            user=_string(user.get("as", ""), "as"),
            groups=_strings(user.get("as-groups", []), "as-groups"),
            uid=_string(user.get("as-uid", ""), "as-uid"),
            extra={str(key): _strings(values, f"as-user-extra.{key}") for key, values in extra.items()},
        )

    def overridden_by(self, flags: "Impersonation") -> "Impersonation":
        """Returns this identity with each field that the flags set replaced. As in kubectl, the other fields stay."""
        return Impersonation(
            user=flags.user or self.user,
            groups=flags.groups or self.groups,
            uid=flags.uid or self.uid,
            extra={**self.extra, **flags.extra},
        )

    def headers(self) -> list[tuple[str, str]]:
        """Returns the HTTP headers that ask for this identity, or raises ValueError if none can."""
        if not self.user:
            if self.groups or self.uid or self.extra:
                raise ValueError("groups, a uid and extra fields need a user")
            return []
        headers = [("Impersonate-User", self.user)]
        headers += [("Impersonate-Group", group) for group in self.groups]
        if self.uid:
            headers.append(("Impersonate-Uid", self.uid))
        for key, values in self.extra.items():
            headers += [(f"Impersonate-Extra-{quote(key, safe='')}", value) for value in values]
        return headers


def _string(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{key} must be a string")
    return value


def _strings(values: object, key: str) -> tuple[str, ...]:
    if not isinstance(values, list):
        raise ValueError(f"{key} must be a list")
    return tuple(_string(each, f"each item of {key}") for each in values)
