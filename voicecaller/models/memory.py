"""Keep glibc's allocator from holding memory that the models do not need."""

import ctypes
import sys
from contextlib import suppress

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Or each thread reserves 64 MB of addresses, and a 2 GB limit is soon reached."""
    _call("mallopt", M_ARENA_MAX, 1)


def give_back_freed_memory() -> None:
    """Loading a model frees much that would otherwise stay with the process."""
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # Another C library.
            getattr(ctypes.CDLL(None), name)(*arguments)
