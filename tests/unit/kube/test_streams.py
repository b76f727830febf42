"""How the body of a watch becomes lines."""

import asyncio
import ssl
from types import SimpleNamespace

import aiohttp
import pytest
import uvloop
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from appwrapper.kube import pki
from appwrapper.kube.streams import Pacer, in_batches, lines_of


@pytest.mark.parametrize("size", [1, 7, 10**6])
def test_only_whole_lines_are_read(size):
    body = b'{"a": 1}\n\n{"b": 2}\n{"cut": '

    async def chunks():
        for start in range(0, len(body), size):
            yield body[start : start + size]

    async def read():
        return [line async for line in lines_of(chunks())]

    assert asyncio.run(read()) == [b'{"a": 1}', b'{"b": 2}']


EVENT = b"{}\n"
FLOOD = (100.05, EVENT * 5000)


@pytest.mark.parametrize(
    ("reads", "seconds"),
    [
        pytest.param([(100.05, b"{")], 0, id="part of an event"),
        pytest.param([(100.05, EVENT * 500)], 0, id="a burst"),
        pytest.param([(100 + index / 90, EVENT) for index in range(900)], 0, id="a calm rate, for long"),
        pytest.param([(100 + index / 200, EVENT) for index in range(1111)], 0.05, id="a high rate"),
        pytest.param([FLOOD], 0.15, id="a flood"),
        pytest.param([FLOOD, (100.12, EVENT)], 0.08, id="another watch keeps the same beat"),
        pytest.param([FLOOD, (100.57, EVENT)], 0, id="soon after a flood"),
        pytest.param([(100.05, EVENT * 50_000)], 0, id="a backlog"),
    ],
)
def test_events_gather_only_while_many_come_and_the_reader_keeps_up(reads, seconds):
    pacer = Pacer()
    pauses = [pacer.pause_after(chunk, now) for now, chunk in reads]
    assert pauses[-1] == pytest.approx(seconds)


def test_all_that_has_gathered_comes_together_after_one_pause(tmp_path):
    issued = pki.issue("authority", ["127.0.0.1"])
    (tmp_path / "server.pem").write_bytes(issued.certificate + issued.key)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "server.pem")

    async def read():
        to_send = asyncio.Queue()

        async def watch(request):
            response = web.StreamResponse()
            await response.prepare(request)
            while line := await to_send.get():
                await response.write(line)
            return response

        app = web.Application()
        app.router.add_get("/", watch)
        server = Server(app)
        await server.start_server(ssl=tls)
        async with asyncio.timeout(30), server, aiohttp.request("GET", server.make_url("/"), ssl=False) as response:
            chunks = in_batches(response, SimpleNamespace(pause_after=lambda *_: 1))
            to_send.put_nowait(b"first\n")
            await anext(chunks)
            to_send.put_nowait(b"before the pause\n")
            while response.content.total_bytes == len(b"first\n"):  # noqa: ASYNC110 - aiohttp gives no signal
                await asyncio.sleep(0)
            to_send.put_nowait(b"during it\n")
            second = await anext(chunks)
            to_send.put_nowait(b"")
            return second

    assert uvloop.run(read()) == b"before the pause\nduring it\n"
