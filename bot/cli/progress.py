"""A bar on the terminal for work that reports how far it has come."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from bot.engine.history import Progress

_STEPS = 1000


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    with click.progressbar(
        length=_STEPS, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda done, total: bar.update(_STEPS * done // max(total, 1) - bar.pos)
