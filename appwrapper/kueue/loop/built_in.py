"""Finding out whether Kueue's built-in AppWrapper integration is on.

Its configuration may be anywhere, and its webhook is registered either way. But only with the integration on does
that webhook suspend an AppWrapper. So we create one as a dry run, and look.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from prometheus_client import Gauge

from appwrapper.api import names
from appwrapper.formats.trees import dig
from appwrapper.kube.client import APPWRAPPERS, ApiError, Client

log = logging.getLogger(__name__)

_STANDING_DOWN = Gauge("appwrapper_standing_down", "1 if enableKueueIntegrations is on, but so is Kueue's own.")

_LIFETIME = 5  # Of an answer.
_POD = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {"name": "probe"},
    "spec": {"containers": [{"name": "probe", "image": "probe"}]},
}
_PROBE = {
    "apiVersion": names.API_VERSION,
    "kind": names.KIND,
    "metadata": {"generateName": "kueue-probe-", "labels": {names.QUEUE_LABEL: "probe"}},
    # Our own webhook suspends nothing that belongs to another controller.
    "spec": {"managedBy": f"{names.GROUP}/probe", "components": [{"template": _POD}]},
}


class BuiltIn:
    """A BuiltIn knows the answer by namespace, because Kueue can be told to keep out of some."""

    def __init__(self, client: Client, on_withdrawal: Callable[[], None]) -> None:
        self._client = client
        self._on_withdrawal = on_withdrawal
        self._on_in: set[str] = set()
        self._fresh_until: dict[str, float] = {}
        self._asking = WeakValueDictionary[str, asyncio.Lock]()
        self._is_known = False
        self._has_warned = False

    def was_on(self, namespace: str) -> bool:
        """Returns the last answer for the namespace, without asking again."""
        return namespace in self._on_in

    async def probe(self, namespace: str) -> bool:
        """Finds out whether the integration is on in the namespace, and returns that. An answer lasts a few seconds."""
        async with self._asking.setdefault(namespace, asyncio.Lock()):
            if time.monotonic() >= self._fresh_until.get(namespace, 0):
                answer = await self._dry_run(namespace)
                self._is_known = True
                if answer:
                    self._stand_down(namespace)
                elif self.was_on(namespace):
                    self._doubt_all(is_sure=answer is not None)
                self._fresh_until[namespace] = time.monotonic() + _LIFETIME
                _STANDING_DOWN.set(bool(self._on_in))
        return self.was_on(namespace)

    async def run(self, own_namespace: str) -> None:
        """Asks once at the start, and then only while we stand down: nothing else would say when that ends."""
        while True:
            if self._on_in or not self._is_known:
                with suppress(ApiError):  # A webhook is not answering yet.
                    await self.probe(min(self._on_in, default=own_namespace))
            await asyncio.sleep(_LIFETIME)
            self._fresh_until = {name: end for name, end in self._fresh_until.items() if end > time.monotonic()}

    async def _dry_run(self, namespace: str) -> bool | None:
        """Returns whether Kueue suspends a dry run, or None if the dry run is refused.

        We go on after a refusal: at worst both of us tend one Workload, under the same name.
        """
        try:
            answer = await self._client.call("POST", APPWRAPPERS.path(namespace), _PROBE, query={"dryRun": "All"})
        except ApiError as error:
            if error.code not in (400, 403, 404, 422):
                raise
            if not self._has_warned and error.code != 404 and "being terminated" not in str(error):
                log.warning("Cannot tell whether Kueue's AppWrapper integration is on in %s: %s", namespace, error)
                self._has_warned = True
            return None
        return dig(answer, "spec", "suspend") is True

    def _stand_down(self, namespace: str) -> None:
        if not self._on_in:
            log.warning(
                "Kueue's built-in AppWrapper integration is on, so we stand down and leave the Workloads to it. "
                "Move AppWrapper from Kueue's frameworks to its externalFrameworks, or unset enableKueueIntegrations"
            )
        self._on_in.add(namespace)

    def _doubt_all(self, *, is_sure: bool) -> None:
        """Forgets every answer, because the integration was on in one namespace and no longer seems to be."""
        if is_sure:
            log.info("Kueue's built-in AppWrapper integration is off; taking over the Workloads")
        self._on_in.clear()
        self._fresh_until.clear()
        self._is_known = False
        self._on_withdrawal()
