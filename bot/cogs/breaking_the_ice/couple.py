"""A table of Breaking the Ice, with the names and buttons that its screens are made of."""

from dataclasses import dataclass
from typing import Any, TypeVar

from discord import ButtonStyle

from bot.engine.play.referee import proposed_move
from bot.engine.table import Table
from bot.games.breaking_the_ice.moves import Move
from bot.games.breaking_the_ice.sheet import PLAYERS, Sheet, other
from bot.games.breaking_the_ice.stages import Game
from bot.games.protocol import Seat
from bot.language import listed
from bot.ui.message.address import to, to_move
from bot.ui.message.screen import SECONDARY, Button
from bot.ui.message.text import clip, count, plain

ROSE = 0xD9688A

MoveT = TypeVar("MoveT")


def short(text: str, limit: int) -> str:
    """For panels, which have no room for everything. The sheet and the records have it whole."""
    return plain(clip(" ".join(text.split()), limit))


def attraction(sheet: Sheet) -> str:
    levels = f" ({sheet.permanent} permanent, {sheet.temporary} temporary)" if sheet.temporary else ""
    return f"Attraction {sheet.attraction}{levels}"


def standing(sheet: Sheet) -> str:
    shared = count(len(sheet.compatibilities), "Compatibility", "Compatibilities")
    return f"{attraction(sheet)} · {shared}" if sheet.compatibilities else attraction(sheet)


@dataclass(frozen=True)
class Couple:
    table: Table[Game]

    @property
    def game(self) -> Game:
        return self.table.state

    @property
    def sheet(self) -> Sheet:
        return self.table.state.sheet

    @property
    def solo(self) -> bool:
        first, second = self.table.body.sitters[:2]
        return first.user_id is not None and first.user_id == second.user_id

    @property
    def title(self) -> str:
        return " & ".join(plain(self.character(who)) for who in PLAYERS)

    @property
    def needed(self) -> dict[str, int]:
        """The Successes that each gain takes at this table, as blanks for the guidance."""
        rules = self.sheet.house_rules
        return {"for_attraction": rules.for_attraction, "for_compatibility": rules.for_compatibility}

    def proposed(self, sort: type[MoveT]) -> MoveT | None:
        """The waiting Proposal, if it is of this sort. A counter-proposal's form opens with it."""
        move = proposed_move(self.table)
        return move if isinstance(move, sort) else None

    def character(self, who: Seat) -> str:
        unnamed = f"Character {who + 1}" if self.solo else f"{self.table.name_at(who)}'s character"
        return self.sheet.characters[who].name or unnamed

    def player(self, seat: Seat) -> str:
        """One account in both seats is told apart by its characters."""
        return self.character(seat) if self.solo else self.table.name_at(seat)

    def waiting(self) -> str:
        if self.table.body.proposal:
            return ""
        awaited = sorted(self.table.rules.awaited(self.game))
        return f"Over to {listed((plain(self.player(seat)) for seat in awaited), 'or')}."

    def cast(self, active: Seat) -> dict[str, str]:
        """What the guidance's blanks stand for."""
        names = (
            self.player(active),
            self.player(other(active)),
            self.character(active),
            self.character(other(active)),
        )
        return {
            key: short(name, 24)
            for key, name in zip(("active", "guide", "hero", "other"), names, strict=True)
        }

    def label(self, seat: Seat, text: str) -> str:
        return f"{clip(self.player(seat), 12)}: {text}"

    def does(self, label: str, move: Move, style: ButtonStyle = SECONDARY, **extras: Any) -> Button:
        return Button(label, to_move(self.table, move), style, **extras)

    def opens(
        self, label: str, verb: str, *args: Any, style: ButtonStyle = SECONDARY, **extras: Any
    ) -> Button:
        return Button(label, to(f"date.{verb}", self.table, *args), style, **extras)

    def inspire(self, topic: str, hint: str = "") -> Button:
        return self.opens("Inspire me", "inspire", topic, emoji="💡", hint=hint)

    def sheet_options(self) -> list[Button]:
        return [
            self.opens("Sheet and Traits", "sheet", emoji="💌", hint="Everything about the two of them"),
            self.opens("Edit the sheet", "edit", emoji="✏️"),
        ]

    def house_rules_option(self) -> Button:
        address = to("table.options", self.table)
        return Button("House rules", address, emoji="🏠", hint="Successes needed, and playing on trust")
