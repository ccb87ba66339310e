"""Which game a channel or a thread belongs to."""

from cachetools import TTLCache

from bot.engine.locks import Locks
from bot.store.queries.story.threads import GameHere, ThreadStore

_REMEMBERED = 50_000
_REMEMBERED_FOR = 300
"""Seconds, after which a game that another process has put in a channel is noticed."""


class Places:
    def __init__(self, store: ThreadStore) -> None:
        self._store = store
        self.locks = Locks()
        """By channel, for whoever is about to give it to a game. A server's are all in one process."""
        self._idle: TTLCache[int, bool] = TTLCache(_REMEMBERED, _REMEMBERED_FOR)
        self._hosting: TTLCache[int, bool] = TTLCache(_REMEMBERED, _REMEMBERED_FOR)

    async def running_in(self, channel_id: int) -> GameHere | None:
        """For every message that the bot hears of, so it remembers which channels have no game."""
        if channel_id in self._idle:
            return None
        async with self.locks[channel_id]:
            if (games := await self._store.games_in(channel_id)) and games[0].is_running:
                return games[0]
            self._idle[channel_id] = True
        return None

    async def home_of(self, channel_id: int, parent_id: int | None) -> int:
        """The channel whose game is meant here: this one, unless it is a side thread or could become one."""
        if channel_id in self._hosting:  # A press at a game's own table costs no read.
            return channel_id
        game = await self._game_in(channel_id)
        if parent_id and not (game and (game.is_running or game.is_at_home)):
            above = await self._game_in(parent_id)
            game = above if above and (above.is_running or not game) else game
        if game and game.home_id != channel_id:
            return game.home_id
        if game or not parent_id:
            self._hosting[channel_id] = True
        return channel_id

    async def has_joined(self, thread_id: int, home_id: int) -> bool:
        """Whether it is part of that channel's present game, and not only of an earlier one."""
        at_home = [game.table_id for game in await self._store.games_in(home_id) if game.is_at_home]
        return any(game.table_id in at_home[:1] for game in await self._store.games_in(thread_id))

    def forget(self, channel_id: int) -> None:
        """After it has been given to a game."""
        self._idle.pop(channel_id, None)
        self._hosting.pop(channel_id, None)

    async def _game_in(self, channel_id: int) -> GameHere | None:
        """A finished game's side thread does not pass to the next game in that game's channel."""
        game = next(iter(await self._store.games_in(channel_id)), None)
        if game and not (game.is_running or game.is_at_home):
            return game if await self.has_joined(channel_id, game.home_id) else None
        return game
