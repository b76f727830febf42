"""Manifests that other people wrote. They are not part of the project, so their tests skip without them."""

from pathlib import Path

import pytest

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"

needs_corpus = pytest.mark.skipif(
    not CORPUS.is_dir(), reason="no corpus of other people's manifests beside this checkout"
)
