"""Asking the child process, within a time limit."""

import json
import logging
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from typing import Any

from bot.games.protocol import Refusal
from bot.ui.keepsake.printing import child

log = logging.getLogger(__name__)

MOST_SECONDS = 120
"""A full volume takes a twentieth of this on a small server."""
_ONE_AT_A_TIME = threading.Lock()


def ask_typst(**request: Any) -> bytes:
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix="tableside-print-") as folder:
        return _run(json.dumps({"folder": folder, **request}).encode() + b"\n")


def _run(request: bytes) -> bytes:
    command, pipe = [sys.executable, "-P", child.__file__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, bufsize=0) as process:
        assert process.stdin
        assert process.stdout
        limit = threading.Timer(MOST_SECONDS, process.kill)
        limit.start()
        with suppress(OSError):  # If it has died already, its status says so.
            unsent = memoryview(request)
            while unsent:  # A signal can cut a write short.
                unsent = unsent[process.stdin.write(unsent) :]
        answer, status = process.stdout.read(), process.wait()
        timed_out = limit.finished.is_set()
        limit.cancel()
    if not status:
        return answer
    if timed_out:
        raise Refusal(
            "The print edition took me too long to set. Ask again when I am less busy, or choose another "
            "edition."
        )
    log.error("Typst failed (status %d): %s", status, answer[-500:].splitlines()[-1:])
    raise Refusal(
        "I could not set the print edition, perhaps for lack of memory. The bot's host can find the cause "
        "in its log. The other editions still work."
    )
