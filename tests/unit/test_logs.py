import asyncio
import gc

import pytest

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
