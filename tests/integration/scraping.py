"""Reading a replica's metrics."""

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families


def scrape(address, token):
    session = requests.Session()
    session.trust_env = False
    with pytest.warns(Warning, match="Unverified HTTPS"):
        return session.get(f"https://{address}/metrics", headers={"Authorization": token}, verify=False, timeout=30)


def samples(sandbox, address):
    text = scrape(address, sandbox.access.session.headers["Authorization"]).text
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
