"""What `tableside run` changes in the interpreter. The bot works the same without it, only more slowly."""

import asyncio
import gc
import sys


def new_event_loop() -> asyncio.AbstractEventLoop:
    # After each system call the event loop waits this long for a thread that is drawing. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    try:
        import uvloop
    except ImportError:  # It has no build for Windows, or for 32-bit Raspberry Pi OS.
        return asyncio.new_event_loop()
    loop: asyncio.AbstractEventLoop = uvloop.new_event_loop()
    return loop


def tune_gc() -> None:
    """Call it after start-up, whose objects live for ever. It saves a tenth of a move's processor time."""
    gc.freeze()
    gc.set_threshold(10_000)
