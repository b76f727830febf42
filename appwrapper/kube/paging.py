"""Lists are read in pages of a bounded size, so that memory follows what we keep and not what a tenant stored."""

import math
from collections.abc import Awaitable, Callable, Mapping

from appwrapper.formats.trees import Json, text_at

PAGE_SIZE = 500
_LARGEST_PAGE = 4 * 2**20  # In bytes. As a tree, it takes up to ten times as much.


class AnswerTooLargeError(Exception):
    """An AnswerTooLargeError says that an answer was dropped unread, because it was larger than the caller allows."""


class Pager:
    """A Pager reads one list. It asks for fewer items after a page that was too large, and then for more again."""

    def __init__(self, get: Callable[[Mapping[str, str], float], Awaitable[Json]], query: Mapping[str, str]) -> None:
        """`get` takes a query, and the most bytes that the answer may have."""
        self.is_done = False
        self._get = get
        self._query = query
        self._token = ""
        self._limit = PAGE_SIZE

    async def next_page(self) -> Json:
        """Returns the next page. Call it until `is_done` is set."""
        while True:
            query = {**self._query, "limit": str(self._limit), "continue": self._token}
            try:
                page = await self._get(query, _LARGEST_PAGE if self._limit > 1 else math.inf)
            except AnswerTooLargeError:
                self._limit = math.isqrt(self._limit)
            else:
                break
        self._limit = min(PAGE_SIZE, math.ceil(self._limit * 1.25))
        self._token = text_at(page, "metadata", "continue")
        self.is_done = not self._token
        return page
