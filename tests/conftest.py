import os
import shutil
import tempfile
from pathlib import Path

from hypothesis import settings

from appwrapper.sandbox import cluster

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """The first process names the folder of the sandboxes that all workers share."""
    if not hasattr(config, "workerinput"):
        os.environ["APPWRAPPER_TEST_DIR"] = tempfile.mkdtemp(prefix="appwrapper-tests-")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.get_closest_marker("exclusive") is not None)


def pytest_sessionfinish(session):
    if not hasattr(session.config, "workerinput"):
        directory = Path(os.environ["APPWRAPPER_TEST_DIR"])
        sandboxes = [each for each in directory.iterdir() if each.is_dir()]
        for each in sandboxes:
            cluster.down(each)
        if session.testsfailed and sandboxes:
            print(f"\nThe sandboxes' logs are in {directory}")
        else:
            shutil.rmtree(directory)
