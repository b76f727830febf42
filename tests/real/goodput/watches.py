"""Noting when the API server shows each step of a restart. The objects' own timestamps count only whole seconds."""

import json
import threading
import time
from contextlib import suppress

import requests

from appwrapper.formats.objects import true_conditions
from tests.real.goodput.figures import Sighting


def watch_restarts(team):
    """Returns a list that fills with the Sightings of the team's Jobs and pods from now on."""
    sightings = []
    access = team.sandbox.access
    for kind, describe in (("Job", _describe_job), ("Pod", _describe_pod)):
        url = access.server + team.path(kind)
        stream = access.session.get(url, params={"watch": "true"}, stream=True, timeout=(30, None))
        stream.raise_for_status()
        threading.Thread(target=_follow, args=[stream, describe, sightings], daemon=True).start()
    return sightings


def _follow(stream, describe, sightings):
    with suppress(requests.RequestException):  # The cluster is being removed.
        for line in filter(None, stream.iter_lines(chunk_size=None)):
            now = time.time()
            event = json.loads(line)
            if what := describe(event["type"], event["object"]):
                sightings.append(Sighting(now, what))


def _describe_job(event_type, job):
    if event_type == "ADDED":
        return "created"
    if event_type == "DELETED" or "deletionTimestamp" in job["metadata"]:
        return "deleted"
    if {"FailureTarget", "Failed"}.intersection(true_conditions(job)):
        return "failed"
    return None


def _describe_pod(event_type, _):
    return "gone" if event_type == "DELETED" else None
