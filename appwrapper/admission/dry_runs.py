"""Sending the dry runs of a new AppWrapper's custom kinds."""

import asyncio
from collections.abc import Mapping

from appwrapper.admission.rules.dry_runs import Answer, judge_dry_run
from appwrapper.formats.problems import Findings
from appwrapper.formats.trees import Json
from appwrapper.kube.client import ApiError, Client

PATIENCE = 3  # Seconds, for all the dry runs of one AppWrapper.

_AT_ONCE = 4  # So that one AppWrapper cannot tie up a hundred connections on a webhook that hangs.
_QUERY = {"dryRun": "All", "fieldValidation": "Warn"}


async def check_by_dry_run(client: Client, bodies: Mapping[int, Json], deadline: float) -> Findings:
    """Returns what the API server says of each component's body. `deadline` is on the event loop's clock."""
    turns = asyncio.Semaphore(_AT_ONCE)

    async def ask(body: Json) -> Answer:
        try:
            async with asyncio.timeout_at(deadline), turns:
                return await _send(client, body)
        except TimeoutError:
            return Answer(0, "the API server or a webhook is slow")

    answers = await asyncio.gather(*map(ask, bodies.values()))
    findings = Findings()
    for (index, body), answer in zip(bodies.items(), answers, strict=True):
        findings.add(judge_dry_run(body["kind"], answer), under=f"spec.components[{index}]")
    return findings


async def _send(client: Client, body: Json) -> Answer:
    warnings: list[str] = []
    try:
        resource = await client.discover(body["apiVersion"], body["kind"])
        if resource is None:
            return Answer(404)
        await client.call("POST", resource.path(body["metadata"]["namespace"]), body, query=_QUERY, warnings=warnings)
    except ApiError as error:
        return Answer(error.code, str(error), warnings)
    return Answer(201, warnings=warnings)
