"""Answering admission reviews with the pure rules."""

import asyncio
import base64
import json

from appwrapper.admission.lookups import Lookups
from appwrapper.admission.rules.create import check_create, wrapped_kinds
from appwrapper.admission.rules.defaults import create_defaults, is_ours, update_defaults
from appwrapper.admission.rules.facts import Facts
from appwrapper.admission.rules.update import check_update
from appwrapper.api import names
from appwrapper.api.resource import AppWrapper
from appwrapper.config.settings import Config
from appwrapper.formats.problems import Findings
from appwrapper.formats.text import counted
from appwrapper.formats.trees import Json, mapping_at, text_at
from appwrapper.kueue.loop.built_in import BuiltIn
from appwrapper.kueue.rules.labels import relabelling_problems

_MOST_LISTED = 50


def denial(code: int, message: str) -> Json:
    return {"allowed": False, "status": {"code": code, "message": message}}


class Reviewer:
    """Each method takes a review's `request` and returns its `response`, without the uid."""

    def __init__(self, lookups: Lookups, built_in: BuiltIn, config: Config) -> None:
        self._built_in = built_in
        self._lookups = lookups
        self._config = config

    async def mutate(self, request: Json) -> Json:
        if request["operation"] == "CREATE":
            patch = create_defaults(request["object"], request["userInfo"], self._config)
            if await self._must_suspend(request["object"], text_at(request, "namespace")):
                patch.append({"op": "add", "path": "/spec/suspend", "value": True})
        else:
            patch = update_defaults(
                request["oldObject"], request["object"], text_at(request, "options", "fieldManager")
            )
        if not patch:
            return {"allowed": True}
        return {
            "allowed": True,
            "patchType": "JSONPatch",
            "patch": base64.b64encode(json.dumps(patch).encode()).decode(),
        }

    async def validate(self, request: Json) -> Json:
        raw = request["object"]
        if request["operation"] == "UPDATE":
            old, config = request["oldObject"], self._config
            findings = check_update(old, raw, config.policy)
            if config.own_workloads and is_ours(raw):
                findings.problems += relabelling_problems(old, raw, config.default_queue)
            return _verdict(findings)
        metadata = {**mapping_at(raw, "metadata"), "namespace": text_at(request, "namespace"), "resourceVersion": ""}
        wrapper = AppWrapper.parse({"metadata": metadata, "spec": raw.get("spec")})
        return _verdict(check_create(raw, wrapper, await self._facts(wrapper, request["userInfo"])))

    async def _must_suspend(self, raw: Json, namespace: str) -> bool:
        if not self._config.own_workloads or not is_ours(raw) or not mapping_at(raw, "spec"):
            return False
        if self._config.default_queue or text_at(raw, "metadata", "labels", names.QUEUE_LABEL):
            return True
        return await self._lookups.is_selected(self._config, namespace) and not await self._built_in.is_on(namespace)

    async def _facts(self, wrapper: AppWrapper, user: Json) -> Facts:
        ask, kinds = self._lookups, list(wrapped_kinds(wrapper))
        caller = user if self._config.check_user_rbac else None
        about_kinds = await asyncio.gather(*(ask.kind(*kind, wrapper.namespace, caller) for kind in kinds))
        is_ours_to_queue = bool(self._config.own_workloads) and wrapper.is_ours
        return Facts(
            caller=text_at(user, "username"),
            kinds=dict(zip(kinds, about_kinds, strict=True)),
            definitions=await ask.pod_definitions(),
            queue_missing=bool(wrapper.queue) and await ask.queue_is_missing(wrapper.namespace, wrapper.queue),
            own_workloads=is_ours_to_queue and not self._built_in.was_on(wrapper.namespace),
            defaults=self._config.policy,
        )


def _verdict(findings: Findings) -> Json:
    response: Json = {"allowed": True}
    if problems := findings.problems:
        lines = [f"* {problem}" for problem in problems[:_MOST_LISTED]]
        if len(problems) > _MOST_LISTED:
            lines.append(f"* and {len(problems) - _MOST_LISTED} more")
        response = denial(403, "\n".join([f"the AppWrapper has {counted(len(problems), 'problem')}:", *lines]))
    return {**response, "warnings": [str(warning) for warning in findings.warnings[:_MOST_LISTED]]}
