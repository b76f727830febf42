"""This module reads the body of a watch, which has one event on each line."""

import asyncio
import time
from collections.abc import AsyncIterator

import aiohttp

ITEMS_IN_A_ROW = 10  # Then the webhooks, which share the event loop, have a turn.

_BEAT = 0.2  # Seconds.
_CALM_RATE = 100  # Events a second, over all watches that share a pacer.
_CALM_BURST = 500  # So many more may come at once, which covers the start of a hundred small jobs.
_MOST_EXCESS = _CALM_BURST + 50  # So events are read at once again half a second after any flood.
_BACKLOG_BYTES = 128 * 1024  # After a chunk this large, more is probably waiting already.


class Pacer:
    """A Pacer makes busy watches wait for a common beat, since waking for an event costs more than handling it."""

    def __init__(self) -> None:
        self._excess = 0.0  # The events that have come beyond the calm rate.
        self._counted_at = 0.0

    def pause_after(self, chunk: bytes, now: float) -> float:
        """Counts the chunk's events, and returns how long its watch should let further ones gather."""
        left_over = max(0, self._excess - _CALM_RATE * (now - self._counted_at))
        self._excess = min(left_over + chunk.count(b"\n"), _MOST_EXCESS)
        self._counted_at = now
        if self._excess <= _CALM_BURST or len(chunk) >= _BACKLOG_BYTES:
            return 0
        return _BEAT - now % _BEAT


async def in_batches(response: aiohttp.ClientResponse, pacer: Pacer) -> AsyncIterator[bytes]:
    """Yields the chunks of a stream, and lets further ones gather for as long as the pacer says."""
    async for chunk in response.content.iter_any():
        yield chunk
        pause = pacer.pause_after(chunk, time.monotonic())
        transport = response.connection.transport if response.connection else None
        if pause and transport and not transport.is_closing():
            transport.pause_reading()
            await asyncio.sleep(pause)
            if not transport.is_closing():
                transport.resume_reading()
                await asyncio.sleep(0)  # TLS hands over what has gathered only now. It must not wait for another beat.


async def lines_of(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Yields the whole lines of a stream. aiohttp's own reader limits their length, and gives no other task a turn."""
    rest = b""
    async for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for count, line in enumerate(filter(None, lines), 1):
            yield line
            if count % ITEMS_IN_A_ROW == 0:
                await asyncio.sleep(0)
