"""This module holds what OpenShift's machine API and Cluster API have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from appwrapper.api import names
from appwrapper.capacity.providers.base import ClusterAccess, ProviderError, as_provider_errors, is_marked, owner_labels
from appwrapper.capacity.rules.facts import MachineStatus
from appwrapper.capacity.rules.supply import Group
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.kube.client import ApiError, Resource


class MachineApi(ABC):
    """A MachineApi is a provider that orders a machine by copying a template set, which then makes a Machine."""

    API_VERSIONS: ClassVar[tuple[str, ...]]  # The preferred one first.
    KIND: ClassVar[str]
    SET_LABEL: ClassVar[str]  # On a Machine, the name of its set.

    def __init__(self, owner: str, namespace: str, access: ClusterAccess) -> None:
        self._owner = owner
        self._namespace = namespace
        self._reader = access.reader
        self._writer = access.writer

    @abstractmethod
    def copy_template(self, template: Json, name: str, group: Group, labels: dict[str, str]) -> Json:
        """Returns the labels and the spec of a set for one machine."""

    @abstractmethod
    def failure_of(self, machine: Json) -> str:
        """Returns why a Machine has failed for good, or "" if it has not."""

    def instance_type(self, template: Json) -> str:
        """Returns the instance type that a template names, or "" if that cannot be told."""
        return ""

    async def check(self, groups: Iterable[Group]) -> dict[str, str]:
        """Returns each group's instance type, if all their templates exist."""
        with as_provider_errors():
            return {each.name: await self._checked_type(each) for each in groups}

    async def list_machines(self) -> dict[str, MachineStatus]:
        """Returns by name every machine of which a marked set or a marked Machine is left."""
        with as_provider_errors():
            sets = await self._list_marked(self.KIND)
            machines = await self._list_marked("Machine")
        # A Machine outlives its set while it is drained. While it is replaced there are two, and the new one counts.
        machines.sort(key=lambda each: (not _is_deleted(each), text_at(each, "metadata", "creationTimestamp")))
        latest = {_label(each, names.MACHINE_LABEL): each for each in machines}
        named = {_label(each, names.MACHINE_LABEL): each for each in sets}
        return {name: self._status(named.get(name), latest.get(name)) for name in named.keys() | latest.keys()}

    async def create(self, name: str, group: Group) -> None:
        """Creates a machine's set, unless an earlier call has done so."""
        with as_provider_errors():
            resource = await self._resource(self.KIND)
            copied = self.copy_template(
                await self._template(group), name, group, owner_labels(self._owner, name, group)
            )
            metadata = {"name": name, "labels": copied["labels"]}
            body = {"apiVersion": resource.api_version, "kind": self.KIND, "metadata": metadata, "spec": copied["spec"]}
            try:
                await self._writer.call("POST", resource.path(self._namespace), body)
            except ApiError as error:
                if error.code != 409:
                    raise
                if not await self._list_marked(self.KIND, name):
                    raise ProviderError(f"{self.KIND} {name} exists, and is not ours", permanent=True) from error

    async def release(self, name: str) -> None:
        """Deletes a machine's set, which its Machines follow, or the Machines that an orphan deletion has left."""
        with as_provider_errors():
            for each in await self._list_marked(self.KIND, name) or await self._list_marked("Machine", name):
                if not _is_deleted(each):
                    await self._delete(each)

    async def close(self) -> None:  # noqa: B027 - it is not abstract
        """Does nothing, as the clients are not its own."""

    async def _delete(self, raw: Json) -> None:
        resource = await self._resource(raw["kind"])
        options = {"preconditions": {"uid": raw["metadata"]["uid"]}, "propagationPolicy": "Background"}
        try:
            await self._writer.call("DELETE", resource.path(self._namespace, raw["metadata"]["name"]), options)
        except ApiError as error:
            if error.code != 404:
                raise

    async def _checked_type(self, group: Group) -> str:
        template = await self._template(group)
        return group.instance_type or self.instance_type(template)

    async def _template(self, group: Group) -> Json:
        resource = await self._resource(self.KIND)
        found = await self._reader.get(resource.path(self._namespace, group.template))
        if found is None:
            missing = f"{self.KIND} {self._namespace}/{group.template}"
            raise ProviderError(f"{missing}, the template of group {group.name}, does not exist", permanent=True)
        return found

    async def _resource(self, kind: str) -> Resource:
        for version in self.API_VERSIONS:
            if found := await self._reader.discover(version, kind):
                return found
        raise ProviderError(f"the cluster serves no {kind} in {' or '.join(self.API_VERSIONS)}", permanent=True)

    async def _list_marked(self, kind: str, name: str = "") -> list[Json]:
        selector = f"{names.SUPPLY_LABEL}={self._owner}"
        if name:
            selector += f",{names.MACHINE_LABEL}={name}"
        resource = await self._resource(kind)
        try:
            found = await self._reader.list_all(resource, self._namespace, labelSelector=selector)
        except ApiError:
            self._reader.forget(resource)  # An upgrade may have ended this version.
            raise
        return [each for each in found if is_marked(each["metadata"]["labels"], self._owner, self._set_name(each))]

    def _set_name(self, raw: Json) -> str:
        return text_at(raw, "metadata", "name") if raw["kind"] == self.KIND else _label(raw, self.SET_LABEL)

    def _status(self, set_: Json | None, machine: Json | None) -> MachineStatus:
        failure = self.failure_of(machine) if machine else ""
        progress = text_at(machine, "status", "phase") or text_at(set_, "status", "errorMessage")
        return MachineStatus(
            group=_label(set_ or machine, names.NODE_GROUP_LABEL),
            node=text_at(machine, "status", "nodeRef", "name"),
            detail=failure or progress,
            failed=bool(failure),
            deleting=set_ is None or _is_deleted(set_),
        )


def _label(raw: Json | None, key: str) -> str:
    return str(mapping_at(raw, "metadata", "labels").get(key, ""))


def _is_deleted(raw: Json) -> bool:
    return bool(text_at(raw, "metadata", "deletionTimestamp"))
