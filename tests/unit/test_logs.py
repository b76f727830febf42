import asyncio
import gc

import pytest
from kopf._cogs.clients import scanning

from appwrapper.runtime.logs import is_worth_logging


@pytest.mark.parametrize(("task", "logged"), [("watcher for widgets.v1.example.com@None", False), ("worker", True)])
def test_only_a_stopped_watch_may_lose_its_error_in_silence(caplog, task, logged):
    async def fail():
        raise RuntimeError("lost on purpose")

    async def abandon():
        await asyncio.wait([asyncio.create_task(fail(), name=task)])

    asyncio.run(abandon())
    gc.collect()
    assert [is_worth_logging(each) for each in caplog.records if "lost on purpose" in each.getMessage()] == [logged]


def test_kopfs_discovery_may_lose_its_error_in_silence(caplog):
    """It asks for all groups at once, and reads only the first error. In an outage, they all fail."""

    async def abandon():
        with pytest.raises(LookupError):  # Outside an operator, it has no credentials.
            await scanning.scan_resources(settings=None, logger=None)

    asyncio.run(abandon())
    gc.collect()
    assert {is_worth_logging(each) for each in caplog.records if "scanning" in each.getMessage()} == {False}
