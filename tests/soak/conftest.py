import os
from collections import Counter
from itertools import groupby

import pytest

from tests.support.markup import assert_stayed_text
from tests.support.sizes import sent_to_simcord


@pytest.fixture
def text_stays_text(env):
    yield
    assert_stayed_text(sent_to_simcord(env))


def pytest_terminal_summary(terminalreporter):
    """After a long soak, says what it reached."""
    reached = Counter()
    for report in terminalreporter.stats.get("", ()):
        reached.update(dict(report.user_properties).get("reached", {}))
    if os.environ.get("SOAK_INTERACTIONS"):
        for group, names in groupby(sorted(reached), lambda name: name.partition("|")[0]):
            counts = ", ".join(f"{name.partition('|')[2]} {reached[name]:,}" for name in names)
            terminalreporter.write_line(f"{group}: {counts}")
