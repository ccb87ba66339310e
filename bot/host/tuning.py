"""Settings of the interpreter that `tableside run` changes. The bot works the same without them."""

import asyncio
import ctypes
import gc
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def quickest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # It has no build for Windows, or for 32-bit Raspberry Pi OS.
        return asyncio.new_event_loop()
    loop: asyncio.AbstractEventLoop = uvloop.new_event_loop()
    return loop


def tune_the_interpreter() -> None:
    # What start-up made lives for ever, and most of what a move makes is freed by its reference count.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    # After each system call the event loop waits this long for a thread that is drawing. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    if platform.libc_ver()[0] == "glibc":
        # Left to adjust these itself, glibc keeps for good the memory of the largest picture ever drawn.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**20)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**21)
