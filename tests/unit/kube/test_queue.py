"""The order in which the work queue hands out keys."""

import asyncio
import time

from appwrapper.kube.queue import WorkQueue


def test_the_queue_deduplicates_serialises_retries_and_wakes():
    async def scenario():
        queue, calls, finished = WorkQueue(), [], asyncio.Event()

        async def handle(key):
            calls.append("begin")
            turn = calls.count("begin")
            if turn == 1:
                queue.add(key)
                queue.add(key)
            await asyncio.sleep(0)
            calls.append("end")
            if turn == 2:
                raise RuntimeError("passing")
            if turn == 4:
                finished.set()
            return time.time() if turn == 3 else None

        queue.add("key")
        queue.add("key")
        workers = [asyncio.create_task(queue.work(handle)) for _ in range(3)]
        async with asyncio.timeout(30):
            await finished.wait()
        for worker in workers:
            worker.cancel()
        return calls

    assert asyncio.run(scenario()) == ["begin", "end"] * 4


def test_urgent_keys_go_first_but_do_not_starve_the_others():
    async def scenario():
        queue, turns = WorkQueue(), []

        async def handle(key):
            turns.append(key)

        for key in "abc":
            queue.add(key)
        for key in "c12345":
            queue.add(key, urgent=True)
        queue.add("1")
        worker = asyncio.create_task(queue.work(handle))
        while queue.depth():  # noqa: ASYNC110
            await asyncio.sleep(0)
        worker.cancel()
        return "".join(turns)

    assert asyncio.run(scenario()) == "c123a45b"


def test_a_tenant_whose_turns_hang_keeps_nobody_waiting_and_gets_no_spare_worker():
    async def scenario():
        queue, begun, served = WorkQueue(tenant_of=lambda key: key[0]), [], asyncio.Event()
        queue.limit = 2

        async def handle(key):
            begun.append(key)
            if key == "b2":
                served.set()
            elif key.startswith("a"):
                await asyncio.Event().wait()

        for key in ("a1", "a2", "a3", "a4"):
            queue.add(key, urgent=True)
        workers = [asyncio.create_task(queue.work(handle)) for _ in range(4)]
        await asyncio.sleep(0)
        queue.add("b1")
        queue.add("b2")
        async with asyncio.timeout(30):
            await served.wait()
        for worker in workers:
            worker.cancel()
        return begun

    assert asyncio.run(scenario()) == ["a1", "a2", "b1", "b2"]


def test_tenants_take_turns():
    async def scenario():
        queue, turns = WorkQueue(tenant_of=lambda key: key[0]), []

        async def handle(key):
            turns.append(key)

        for key in ("a1", "a2", "a3", "b1", "b2", "c1"):
            queue.add(key)
        worker = asyncio.create_task(queue.work(handle))
        while queue.depth():  # noqa: ASYNC110
            await asyncio.sleep(0)
        worker.cancel()
        return turns

    assert asyncio.run(scenario()) == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_the_earliest_timer_counts_and_a_request_during_a_turn_can_be_withdrawn():
    async def scenario():
        queue, turns, finished = WorkQueue(), [], asyncio.Event()

        async def handle(key):
            turns.append(key)
            queue.add(key)
            queue.withdraw(key)
            if key == "last":
                finished.set()
            else:
                queue.add("last")

        for delay in (3600, 0, 3600):
            queue.add_at("first", time.time() + delay)
        worker = asyncio.create_task(queue.work(handle))
        async with asyncio.timeout(30):
            await finished.wait()
        worker.cancel()
        return turns, queue.depth()

    assert asyncio.run(scenario()) == (["first", "last"], 0)


def test_a_delay_counts_from_now_and_a_later_request_does_not_prolong_it():
    async def scenario():
        queue, turns = WorkQueue(), asyncio.Queue()
        queue.add_after("late", 3600)
        queue.add_after("soon", 0.01)
        queue.add_after("soon", 3600)
        worker = asyncio.create_task(queue.work(turns.put))
        async with asyncio.timeout(30):
            first = await turns.get()
        worker.cancel()
        return first, turns.qsize(), queue.depth()

    assert asyncio.run(scenario()) == ("soon", 0, 0)
