"""One watched resource's records, grouped by the AppWrapper that they concern."""

from collections.abc import Callable, Hashable, Iterator
from typing import Generic, Protocol, TypeVar

from appwrapper.formats.objects import version_of
from appwrapper.formats.trees import Json, text_at


class Record(Protocol):
    """A Record is what a store keeps of one object."""

    @property
    def uid(self) -> str:
        """Returns the object's UID."""

    @property
    def version(self) -> int:
        """Returns the object's resourceVersion."""


K = TypeVar("K", bound=Hashable)
R = TypeVar("R", bound=Record)


class Store(Generic[K, R]):
    """A Store never goes back to an older version of a record, whether from the watch or from our own write."""

    def __init__(
        self,
        parse: Callable[[Json], R | None],
        group_of: Callable[[R], K],
        on_change: Callable[[R], None],
        *,
        tombstone: Callable[[R], R | None] = lambda _: None,
        inherit: Callable[[R, R], R] = lambda _, new: new,
    ) -> None:
        """`tombstone` says what to keep of a deleted object, and `inherit` what to keep of an earlier state."""
        self._parse = parse
        self._group_of = group_of
        self._on_change = on_change
        self._tombstone = tombstone
        self._inherit = inherit
        self._records: dict[str, R] = {}
        self._groups: dict[K, dict[str, R]] = {}

    def __iter__(self) -> Iterator[R]:
        return iter(list(self._records.values()))

    def group(self, key: K) -> list[R]:
        """Returns the records under one key."""
        return list(self._groups.get(key, {}).values())

    def get(self, uid: str) -> R | None:
        """Returns the record with this UID, or None."""
        return self._records.get(uid)

    def put(self, raw: Json) -> None:
        """Parses and stores an object, unless a state at least as new is known."""
        uid = text_at(raw, "metadata", "uid")
        known = self._records.get(uid)
        if known is not None and known.version >= version_of(raw):  # The echo of our own write, or a relist.
            return
        record = self._parse(raw)
        if record is None:
            self.discard(uid)
        else:
            self.offer(record)

    def remove(self, raw: Json) -> None:
        """Takes the last state of a deleted object."""
        self.put(raw)
        self.mark_deleted(text_at(raw, "metadata", "uid"))

    def keep_only(self, uids: set[str], version: int) -> None:
        """Marks as deleted each record that a complete list lacks, unless the record is newer than the list."""
        for record in self:
            if record.uid not in uids and record.version <= version:
                self.mark_deleted(record.uid)

    def offer(self, record: R) -> None:
        """Stores a record, unless a state at least as new is known."""
        known = self._records.get(record.uid)
        if known is None:
            self.replace(record)
        elif known.version < record.version:
            self.replace(self._inherit(known, record))

    def completed(self, record: R) -> R:
        """Returns a record from a live read, with what it inherits from the known one."""
        known = self._records.get(record.uid)
        return record if known is None else self._inherit(known, record)

    def refresh(self, record: R) -> None:
        """Stores a record as `offer` does, but never brings back an object whose deletion overtook this news of it."""
        if record.uid in self._records:
            self.offer(record)

    def replace(self, record: R) -> None:
        """Stores a record whatever its version, and tells of any change."""
        known, key = self._records.get(record.uid), self._group_of(record)
        if known is not None and self._group_of(known) != key:
            self.discard(record.uid)
        self._records[record.uid] = self._groups.setdefault(key, {})[record.uid] = record
        if record != known:
            self._on_change(record)

    def mark_deleted(self, uid: str) -> None:
        """Replaces a record by its tombstone, or discards it if it needs none."""
        known = self._records.get(uid)
        remains = None if known is None else self._tombstone(known)
        if remains is None:
            self.discard(uid)
        else:
            self.replace(remains)

    def discard(self, uid: str, *, quietly: bool = False) -> None:
        """Forgets a record, and tells of that unless `quietly` is set."""
        known = self._records.pop(uid, None)
        if known is None:
            return
        key = self._group_of(known)
        del self._groups[key][uid]
        if not self._groups[key]:
            del self._groups[key]
        if not quietly:
            self._on_change(known)
