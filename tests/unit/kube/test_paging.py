"""How large a page is asked for. The integration tests have large objects on the real server."""

import asyncio

import pytest

from appwrapper.kube.paging import PAGE_SIZE, AnswerTooLargeError, Pager

KIB, MIB = 2**10, 2**20


def read(sizes):
    """Returns the pages of a list whose items have these sizes."""

    async def get(query, most_bytes):
        start = int(query["continue"] or 0)
        end = start + int(query["limit"])
        if sum(sizes[start:end]) > most_bytes:
            raise AnswerTooLargeError
        return {"metadata": {"continue": str(end) if end < len(sizes) else ""}, "items": sizes[start:end]}

    async def pages():
        pager, found = Pager(get, {}), []
        while not pager.is_done:
            found.append((await pager.next_page())["items"])
        return found

    return asyncio.run(pages())


@pytest.mark.parametrize(
    "sizes", [[], [KIB] * 1200, [50 * KIB] * 1000, [MIB] * 340, [KIB] * 600 + [MIB] * 50 + [9 * MIB] + [KIB] * 5000]
)
def test_every_item_comes_once_and_only_a_single_one_may_fill_more_than_a_page(sizes):
    pages = read(sizes)
    assert [size for page in pages for size in page] == sizes
    assert all(sum(page) <= 4 * MIB or len(page) == 1 for page in pages)


def test_pages_grow_back_after_the_large_items():
    assert len(read([MIB] * 10 + [KIB] * 5000)[-2]) == PAGE_SIZE
