import pytest

from bot.host.backoff import LoginBackoff
from bot.settings import Settings


def test_a_crash_loop_slows_until_the_token_changes_or_a_run_succeeds(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    settings, waits = Settings(token="a.b.c"), []
    for _ in range(10):
        waits.append(LoginBackoff(settings).wait())
        LoginBackoff(settings).begin()
    assert waits == pytest.approx([0, 0, 0, 5, 10, 20, 40, 80, 120, 120], abs=2)
    assert LoginBackoff(Settings(token="d.e.f")).wait() == 0
    LoginBackoff(settings).succeed()
    assert LoginBackoff(settings).wait() == 0
