"""Answering admission reviews: asks the cluster what the pure rules need to know."""

import asyncio
import base64
import json
from collections.abc import Sequence

from appwrapper.admission.create import KindFacts, check_create, wrapped_kinds
from appwrapper.admission.defaults import create_defaults
from appwrapper.admission.update import check_update
from appwrapper.api import names
from appwrapper.api.config import Config
from appwrapper.api.problems import Problem
from appwrapper.api.resource import AppWrapper
from appwrapper.api.text import counted
from appwrapper.api.trees import Json, dig, mapping_at, text_at
from appwrapper.runtime.client import Client

_ACCESS_REVIEWS = "/apis/authorization.k8s.io/v1/subjectaccessreviews"
_MOST_LISTED = 50


def denial(code: int, message: str) -> Json:
    return {"allowed": False, "status": {"code": code, "message": message}}


class Reviewer:
    """Each method takes a review's `request` and returns its `response`, without the uid."""

    def __init__(self, client: Client, config: Config) -> None:
        self._client = client
        self._config = config

    async def mutate(self, request: Json) -> Json:
        if request["operation"] != "CREATE":
            return {"allowed": True}
        patch = create_defaults(request["object"], request["userInfo"], self._config)
        return {
            "allowed": True,
            "patchType": "JSONPatch",
            "patch": base64.b64encode(json.dumps(patch).encode()).decode(),
        }

    async def validate(self, request: Json) -> Json:
        raw = request["object"]
        if request["operation"] == "UPDATE":
            return _verdict(list(check_update(request["oldObject"], raw)), [])
        metadata = {
            **mapping_at(raw, "metadata"),
            "namespace": text_at(request, "namespace"),
            "resourceVersion": "",
        }
        wrapper = AppWrapper.parse({"metadata": metadata, "spec": raw.get("spec")})
        kinds = list(wrapped_kinds(wrapper))
        facts = await asyncio.gather(*(self._facts(request, *kind) for kind in kinds))
        caller = text_at(request, "userInfo", "username")
        findings = check_create(raw, wrapper, caller, dict(zip(kinds, facts, strict=True)))
        return _verdict(findings.problems, findings.warnings)

    async def _facts(self, request: Json, api_version: str, kind: str) -> KindFacts:
        resource = await self._client.discover(api_version, kind)
        plural = resource.plural if resource else None
        allowed = not self._config.check_user_rbac or await self._may_create(request, api_version, plural or "*")
        return KindFacts(plural, resource.namespaced if resource else True, allowed)

    async def _may_create(self, request: Json, api_version: str, plural: str) -> bool:
        user = request["userInfo"]
        spec = {
            "user": user.get("username"),
            "uid": user.get("uid"),
            "groups": user.get("groups"),
            "extra": user.get("extra"),
            "resourceAttributes": {
                "verb": "create",
                "namespace": request.get("namespace"),
                "group": names.group_of(api_version),
                "version": api_version.rpartition("/")[2],
                "resource": plural,
            },
        }
        return dig(await self._client.call("POST", _ACCESS_REVIEWS, {"spec": spec}), "status", "allowed") is True


def _verdict(problems: Sequence[Problem], warnings: Sequence[Problem]) -> Json:
    response: Json = {"allowed": True}
    if problems:
        lines = [f"* {problem}" for problem in problems[:_MOST_LISTED]]
        if len(problems) > _MOST_LISTED:
            lines.append(f"* and {len(problems) - _MOST_LISTED} more")
        response = denial(403, "\n".join([f"the AppWrapper has {counted(len(problems), 'problem')}:", *lines]))
    return {**response, "warnings": [str(warning) for warning in warnings[:_MOST_LISTED]]}
