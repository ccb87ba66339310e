"""Playing Two Dice in tests: through Discord, or straight on the rules."""

import io

from PIL import Image

from bot.games.two_dice import moves
from bot.games.two_dice.character import NARRATOR, Track
from bot.games.two_dice.dice import ActionType
from bot.games.two_dice.rules import RULES
from testkit.dice import Scripted
from tests.support.club import form_controls


async def create(player, name, action, approach, **more):
    form = await player.slash("character create")
    return await form.fill(name=name, action=str(action), approach=str(approach), **more)


async def create_npcs(narrator, name, count, action, approach):
    return await create(narrator, name, action, approach, count=str(count))


async def prepare(narrator, described, count=1):
    """Makes d6/d8 NPCs offstage. Their looks go on the lines below their name."""
    form = await narrator.slash("character create", offstage=True)
    return await form.fill(name=described, count=str(count), action="6", approach="8")


async def write_note(narrator, text, about=None):
    await narrator.slash("adventure notes")
    form = await narrator.press("New note")
    return await form.fill(text=text, **({"about": picked(form, "about", about)} if about else {}))


async def write_in_journal(writer, text, carrier=None):
    await writer.slash("adventure journal")
    form = await writer.press("New entry")
    return await form.fill(text=text, **({"carrier": picked(form, "carrier", carrier)} if carrier else {}))


async def change_entry(writer, number, **answers):
    form = await writer.slash("adventure journal", entry=f"#{number}")
    if "carrier" in answers:
        answers["carrier"] = picked(form, "carrier", answers["carrier"])
    return await form.fill(**answers)


def portrait():
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(file, "PNG")
    return "mira.png", file.getvalue()


async def suggested(player, command, option="character", typed=""):
    """Autocomplete's choices, as what each shows and what it sends."""
    choices = await player.member.autocomplete(player.channel, command, option, typed)
    return {choice["name"]: choice["value"] for choice in choices}


def picked(form, key, *labels):
    """The values of the options in a form's menu whose labels end with `labels`."""
    options = form_controls(form.modal)[key]["options"]
    return [next(o["value"] for o in options if o["label"].endswith(label)) for label in labels]


class Adventure:
    """Seat 1 plays Mira (d10/d8) and seat 2 Oskar (d6/d6). The Narrator has two d6/d8 Goblins."""

    MIRA, OSKAR, GOBLIN_1, GOBLIN_2 = EVERYONE = 1, 2, 3, 4

    def __init__(self):
        self.state, self.dice, self.history = RULES.start(""), Scripted(), []
        self.play(1, moves.Create("Mira", 10, 8))
        self.play(2, moves.Create("Oskar", 6, 6))
        self.narrate(moves.CreateNpcs("Goblin", 6, 8, count=2))

    def __getitem__(self, character):
        return self.state.character(character)

    def play(self, seat, move, *faces):
        self.dice.queue = list(faces)
        outcome = RULES.apply(self.state, seat, move, self.dice)
        self.history.append(self.state)
        self.state = outcome.state
        return list(outcome.events)

    def narrate(self, move, *faces):
        return self.play(NARRATOR, move, *faces)

    def undo(self):
        self.state = RULES.rewind(self.state, self.history.pop())

    def act(self, character, *faces, type=ActionType.FORCE, **options):  # noqa: A002
        move = moves.Act((character,), type, **options)
        return self.play(self[character].who.seat, move, *faces)[0].action

    def mark(self, character, *numbers, track=Track.WOUND):
        for number in numbers:
            self.narrate(moves.Harm((character,), track, "a cut", number))

    @property
    def order(self):
        return [line.who.id for line in self.state.unposted]
