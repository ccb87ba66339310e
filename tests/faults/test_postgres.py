"""PostgreSQL goes away and comes back. A relay on loopback does it, as other tests share the server."""

import asyncio
from contextlib import suppress

import pytest
from sqlalchemy import make_url

from bot.store.queries import tables


class Relay:
    def __init__(self, url):
        self.target, self.down, self._writers = make_url(url), False, set()
        self.at_commit = None
        """How the next write's commit is lost: "unheard" by the server, or "unanswered" by it."""
        self.stays_down = False

    def cut(self):
        for writer in self._writers:
            writer.close()

    async def serve(self, from_bot, to_bot):
        if self.down:
            to_bot.close()
            return
        from_server, to_server = await asyncio.open_connection(self.target.host, self.target.port or 5432)
        self._writers |= {to_bot, to_server}
        session = {"wrote": False, "doomed": False}

        def passes_up(data):
            session["wrote"] |= b'"events"' in data
            if self.at_commit and session["wrote"] and b"COMMIT" in data:
                how, self.at_commit, self.down = self.at_commit, None, self.stays_down
                session["doomed"] = True
                return how == "unanswered"
            session["wrote"] &= b"COMMIT" not in data
            return True

        await asyncio.gather(
            self._pump(from_bot, to_server, passes_up),
            self._pump(from_server, to_bot, lambda _: not session["doomed"]),
        )

    async def _pump(self, reader, writer, passes):
        with suppress(ConnectionError):
            while (data := await reader.read(2**16)) and passes(data):
                writer.write(data)
        writer.close()


@pytest.fixture
async def relay(postgres_url):
    relay = Relay(postgres_url)
    async with await asyncio.start_server(relay.serve, "127.0.0.1", 0) as server:
        relay.url = relay.target.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
        yield relay
        relay.cut()


@pytest.fixture
def database_url(relay):
    return relay.url.render_as_string(hide_password=False)


@pytest.fixture
async def form(room):
    await room.in_round([room.ben])
    return await room.ben.press("Force")


async def test_while_the_server_is_away_the_text_is_kept_and_play_resumes_without_a_restart(
    relay, room, form
):
    relay.down = True
    relay.cut()
    refused = await form.fill(intent="Charge")
    assert "nothing was changed" in refused.private
    assert "Charge" in refused.private
    assert "nothing was changed" in (await room.ben.press("Edit again")).private
    relay.down = False
    assert await room.made(await (await room.ben.press("Edit again")).fill()) == 1
    assert len(room.saying("Charge")) == 1


async def test_a_restart_between_two_moves_goes_unnoticed(relay, room, form):
    relay.cut()
    assert await room.made(await form.fill(intent="Charge")) == 1


@pytest.mark.parametrize("how", ["unheard", "unanswered"])
async def test_a_move_whose_connection_is_lost_at_commit_is_made_once_and_shown(relay, room, form, how):
    relay.at_commit = how
    act = await form.fill(intent="Charge")
    assert relay.at_commit is None
    assert (await room.made(act), len(room.saying("Charge")), act.private) == (1, 1, "")


async def test_if_the_server_stays_away_after_such_a_commit_nobody_is_told_that_nothing_changed(
    relay, room, form, monkeypatch
):
    monkeypatch.setattr(tables, "CONFIRM_AFTER", (0, 0))
    relay.at_commit, relay.stays_down = "unanswered", True
    act = await form.fill(intent="Charge")
    assert "cannot tell whether" in act.private
    assert "Charge" in act.private
    relay.down = False
    assert await room.made(act) == 1
    assert "waiting for the Narrator" in (await room.ben.slash("table show")).public
