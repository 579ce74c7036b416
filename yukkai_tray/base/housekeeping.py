"""Keeping a process that runs for months small, and free of pauses."""

import ctypes
import gc
import sys
from contextlib import suppress


def collect_less_often() -> None:
    """A cycle makes many short-lived objects. Looking through them would take a third of its time."""
    gc.freeze()
    gc.set_threshold(100_000)


def give_memory_back() -> None:
    # This also empties Python's lists of spare objects, each of which can keep a megabyte in use.
    gc.collect()
    # glibc keeps what was freed unless it is asked. Other allocators have no such call.
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
