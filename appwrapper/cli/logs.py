"""Where the log goes, and in what form."""

import logging
import time
import warnings

from pythonjsonlogger.json import JsonFormatter

_ABANDONED = ("Task exception was never retrieved", "Task was destroyed but it is pending")
_KOPF_TASKS = ("name='watcher for ", "/kopf/_cogs/clients/scanning.py")


def configure_logging(level: str, *, as_json: bool) -> None:
    fields, date = "%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S"
    renamed = {"asctime": "time", "levelname": "level"}
    formatter = JsonFormatter(fields, rename_fields=renamed) if as_json else logging.Formatter(fields)
    formatter.converter, formatter.default_time_format, formatter.default_msec_format = time.gmtime, date, "%s.%03dZ"
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    warnings.filterwarnings("ignore", "Parsed a serial number")  # Of the Go controller's authority, which is 0.
    logging.getLogger("appwrapper").setLevel(level.upper())
    # We report a watch's errors ourselves, once; kopf would print a traceback for each of its tasks.
    logging.getLogger("kopf").setLevel(logging.WARNING if level == "debug" else logging.CRITICAL)
    logging.getLogger("asyncio").addFilter(is_worth_logging)


def is_worth_logging(record: logging.LogRecord) -> bool:
    """When a watch stops or fails, kopf abandons some of its tasks. Nobody needs them, but asyncio would print each."""
    message = record.getMessage()
    return not (message.startswith(_ABANDONED) and any(each in message for each in _KOPF_TASKS))
