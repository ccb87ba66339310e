"""Seeded, aimless play of either real game, for tests that need a table in any state."""

import itertools
from contextlib import suppress
from dataclasses import fields, replace

from bot.engine.moves import Resume
from bot.games.breaking_the_ice import moves as romance
from bot.games.breaking_the_ice.awards import on_offer
from bot.games.breaking_the_ice.rules import RULES as BREAKING_THE_ICE
from bot.games.breaking_the_ice.sheet import Category, Trait
from bot.games.breaking_the_ice.webs import webs_awaiting
from bot.games.protocol import Refusal
from bot.games.two_dice import moves as adventure
from bot.games.two_dice.rules import RULES as TWO_DICE
from testkit.direct import ADA, BEN, CLEO, Game

GAMES = {rules.key: rules for rules in (BREAKING_THE_ICE, TWO_DICE)}

_WORDED = {"name", "colour", "genre", "setting", "doubts", "note", "looks", "intent", "stakes", "cause"}
_WORDED |= {"narration", "together", "fell_in_love", "will_last"}
_DULL = (
    adventure.Retire,
    adventure.StepOut,
    adventure.TakeOut,
    romance.Stop,
    romance.HandOver,
    romance.Close,
)


class Wanderer:
    """Every text is unique and starts with its writer's name, as in "Cleo-wrote-12"."""

    def __init__(self, game, chance):
        self.game, self.chance, self._numbers = game, chance, itertools.count()

    @classmethod
    async def start(cls, engine, rules, chance, users=(ADA, BEN, CLEO), **place):
        if rules is BREAKING_THE_ICE:
            return cls(await Game.start(engine, rules, *users[:2], **place), chance)
        game = await Game.start(engine, rules, users[0], title="Ada-wrote-the-title", **place)
        for user in users[1:]:
            await game.play(user, adventure.Create(f"{game.names[user]}-wrote-a-hero", 8, 10))
        return cls(game, chance)

    async def wander(self, moves):
        return [await self.step() for _ in range(moves)]

    async def step(self):
        """Makes one move that does not end the game. Gives (user, move, seat, change)."""
        table = await self.game.table()
        for _ in range(200):
            seat, move = some_move(
                table, self.chance, lambda s: f"{table.name_at(s)}-wrote-{next(self._numbers)}"
            )
            if isinstance(move, romance.Close) or (isinstance(move, _DULL) and self.chance.random() < 0.7):
                continue
            user = table.body.sitters[seat].user_id
            with suppress(Refusal):
                return user, move, seat, await self.game.agreed(user, move, seat)
        raise AssertionError(f"nobody can move on from {table.state}")


def some_move(table, chance, write):
    """A seat, and one of its open moves with the blanks filled in by `write(seat)`."""
    seat, kinds = chance.choice(sorted(table.seats - table.empty_seats)), {}
    for move in table.rules.open_moves(table.state, seat):
        kinds.setdefault(move.kind, []).append(move)
    move = chance.choice(chance.choice([*kinds.values()] or [[Resume()]]))
    if isinstance(move, adventure.WriteInJournal):
        entry = chance.choice([None, *(each.number for each in table.state.journal)])
        carrier = chance.choice([None, *(each.id for each in table.state.characters)])
        return seat, adventure.WriteInJournal(write(seat), carrier, entry)
    if isinstance(move, adventure.WriteNote):
        return seat, adventure.WriteNote(write(seat), table.version + 1)
    return seat, _filled(table.state, seat, move, chance, lambda: write(seat))


def _filled(state, seat, move, chance, word):
    move = replace(move, **{field.name: word() for field in fields(move) if field.name in _WORDED})
    match move:
        case romance.Describe() if state.stage.kind == "conflicts":
            return romance.Describe(move.who, conflict=word())
        case romance.AddWords():
            webs = webs_awaiting(state.sheet, seat)
            return romance.AddWords(tuple(romance.Branch(web, (word(),)) for web in webs))
        case romance.SetTraits():
            return replace(move, traits=tuple(Trait(c, word()) for c in (*Category, Category.SELF)))
        case romance.AddTrait():
            return romance.AddTrait(Trait(Category.PLAY, word()))
        case romance.SaveLevel():
            return replace(move, setback=Trait(Category.WORK, word()))
        case romance.Ask() | romance.Reward():
            return replace(move, awards=on_offer(state.stage))
        case romance.Retell() if state.stage.kind == "doubts":
            return romance.Retell(doubts=word())
        case adventure.CreateNpcs():
            return replace(move, offstage=chance.random() < 0.5, falls_at=chance.randint(0, 3))
        case adventure.OpenScene():
            return adventure.OpenScene(word(), word())
        case adventure.Act():
            by_hand = state.real_dice and chance.random() < 0.5
            rolled = (chance.randint(1, 6), chance.randint(1, 6)) if by_hand else None
            return replace(move, hidden=seat == 0 and chance.random() < 0.3, rolled=rolled)
    if getattr(move, "characters", None) == ():
        ids = [character.id for character in state.characters]
        return replace(move, characters=tuple(chance.sample(ids, min(len(ids), chance.randint(2, 4)))))
    return move
