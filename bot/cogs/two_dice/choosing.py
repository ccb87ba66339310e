"""Which characters a command or a form is about, and whose they are."""

from collections.abc import Sequence

from bot.cogs.two_dice import telling, words
from bot.engine.table import Actor, Table
from bot.games.protocol import Refusal
from bot.games.two_dice import names
from bot.games.two_dice.character import Character
from bot.games.two_dice.rules import NARRATOR_ONLY
from bot.games.two_dice.state import Adventure
from bot.ui import limits
from bot.ui.forms import Answers, Box, Pick
from bot.ui.screen import Option
from bot.ui.text import listed

AdventureTable = Table[Adventure]


def check_narrator(table: AdventureTable, actor: Actor) -> None:
    if not table.is_host(actor.user_id):
        raise Refusal(NARRATOR_ONLY)


def own(table: AdventureTable, actor: Actor) -> list[Character]:
    """A player's characters. The Narrator's are the NPCs."""
    seats = table.seats_of(actor.user_id)
    return [character for character in table.state.characters if character.who.seat in seats]


def playable(table: AdventureTable, actor: Actor) -> list[Character]:
    """Those that `actor` may act for, of whom there must be some."""
    is_narrator = table.is_host(actor.user_id)
    if characters := list(table.state.characters) if is_narrator else own(table, actor):
        return characters
    if any(character.who.seat in table.empty_seats for character in table.state.characters):
        raise Refusal(words.NO_SEAT)
    raise Refusal(words.NO_NPCS if is_narrator else words.NO_CHARACTER)


def controlled(table: AdventureTable, actor: Actor, ids: Sequence[int]) -> tuple[Character, ...]:
    characters, allowed = table.state.named(ids), playable(table, actor)
    if stranger := next((character for character in characters if character not in allowed), None):
        raise Refusal(f"{stranger.label} is not your character.")
    return characters


def meant(table: AdventureTable, actor: Actor, typed: str | None) -> list[Character]:
    """The character or group that was named. Someone with only one need not name it."""
    if typed:
        return names.find(table.state.characters, typed)
    mine = own(table, actor) or playable(table, actor)
    if len(mine) > 1 or not own(table, actor):
        some = listed(list(dict.fromkeys(character.who.name for character in mine))[:8], "or")
        raise Refusal(f"Which character? Name one in the character option, such as {some}.")
    return mine


def only(characters: Sequence[Character]) -> Character:
    if len(characters) > 1:
        raise Refusal(f"That is a group of {len(characters)}. Name one, such as {characters[0].label}.")
    return characters[0]


def who_field(
    label: str, among: Sequence[Character], chosen: Sequence[Character] = (), hint: str = ""
) -> Pick | Box:
    """A menu of characters or, for more than a menu holds, a box for their names."""
    if len(among) > limits.OPTIONS:
        typed = "\n".join(character.label for character in chosen)
        hint = "A name a line. The name of a group, such as Goblin, takes all of it."
        return Box("who", label, typed, hint, limit=limits.FORM_TEXT, long=True)
    options = [Option(c.label, names.handle(c), _standing(c)) for c in among]
    return Pick("who", label, options, "\n".join(map(names.handle, chosen)), hint, most=len(among))


def _standing(character: Character) -> str:
    kind = "NPC" if character.who.npc else ""
    return telling.joined(telling.dice_of(character), kind, *telling.hurt(character), by=" · ")


def who_answered(state: Adventure, answers: Answers, among: Sequence[Character]) -> tuple[int, ...]:
    """A group's name stands for those of it that were on offer. The rules refuse anyone else who is named."""
    offered, ids = {character.id for character in among}, list[int]()
    for line in answers.lines("who"):
        found = names.find_all(state.characters, line)
        is_group = len(names.matching(state.characters, line)) > 1
        ids += [each for each in found if each in offered or not is_group]
    return tuple(dict.fromkeys(ids))
