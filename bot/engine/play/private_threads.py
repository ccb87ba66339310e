"""Nothing that is written or rolled in a private thread reaches the whole table unasked."""

from dataclasses import replace
from typing import Any

from bot.engine.change import Change
from bot.engine.moves import TableMove
from bot.engine.play.undo import is_secret
from bot.engine.player_text import words_in
from bot.engine.table import Table
from bot.games.protocol import Refusal, Tagged
from bot.language import Text


class NotSecret(Refusal):
    def __init__(self, table: Table[Any], move: Tagged) -> None:
        super().__init__(
            Text(
                "This thread is private, but this move cannot be kept secret: the whole table would find it "
                "on the panel, in the log or in the book. Nothing has changed yet."
            )
        )
        self.table, self.move = table, move


def checked(change: Change[Any], asked: Tagged, made: Tagged) -> Change[Any]:
    """A roll is nothing to hide in a game whose every seat sees everything."""
    table = change.before
    if is_secret(change.table, change.events):
        return replace(change, made_secret=made != asked)
    if isinstance(made, TableMove):
        return change
    has_secrets = table.seats - table.rules.lead_seats
    if words_in(made) or (
        has_secrets and table.rules.plays_on(table.state, change.table.state, change.events)
    ):
        raise NotSecret(table, asked)
    return change
