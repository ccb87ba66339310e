"""Which characters a command or a form is about, and whose they are."""

from collections.abc import Sequence

from bot.cogs.two_dice import markdown
from bot.cogs.two_dice.characters import autocomplete, names
from bot.engine.table import Actor, Table
from bot.games.names import caseless
from bot.games.protocol import Refusal
from bot.games.two_dice.character import Character
from bot.games.two_dice.rules import NARRATOR_ONLY
from bot.games.two_dice.state import Adventure
from bot.language import Either, tr
from bot.ui.message import limits
from bot.ui.message.forms import Answers, Box, Pick
from bot.ui.message.screen import Option

AdventureTable = Table[Adventure]


def check_narrator(table: AdventureTable, actor: Actor) -> None:
    if not table.is_lead(actor.user_id):
        raise Refusal(NARRATOR_ONLY)


def own(table: AdventureTable, actor: Actor) -> list[Character]:
    """A player's characters. The Narrator's are the NPCs."""
    seats = table.seats_of(actor.user_id)
    return [character for character in table.state.characters if character.who.seat in seats]


def offstage(table: AdventureTable, actor: Actor) -> tuple[Character, ...]:
    """Nobody, for anyone but the Narrator."""
    return table.state.offstage if table.is_lead(actor.user_id) else ()


def character_seen(table: AdventureTable, actor: Actor, character_id: int) -> Character:
    waiting = (character for character in offstage(table, actor) if character.id == character_id)
    return next(waiting, None) or table.state.character(character_id)


def playable(table: AdventureTable, actor: Actor) -> list[Character]:
    """Those that `actor` may act for, of whom there must be some."""
    is_narrator = table.is_lead(actor.user_id)
    if characters := list(table.state.characters) if is_narrator else own(table, actor):
        return characters
    if is_narrator:
        raise Refusal("Nobody is in play yet. /character create makes NPCs.")
    raise _why_nobody(table, actor)


def _why_nobody(table: AdventureTable, actor: Actor) -> Refusal:
    state, seats = table.state, table.seats_of(actor.user_id)
    if lent := next((c for c in state.characters if c.lent_by in seats), None):
        return Refusal(
            "{player} is playing {name}. To take them back, choose “Other moves” in the panel's menu, "
            "then “Away, or back”.",
            name=lent.label,
            player=table.name_at(lent.who.seat),
        )
    if gone := next((d for d in reversed(state.departed) if d.character.who.seat in seats), None):
        name = gone.character.label
        if gone.fell:
            return Refusal(
                "{name} is out of the game for good. /character create makes you a new character.", name=name
            )
        return Refusal(
            "{name} has been retired. /character create makes a new character, or copies that one back.",
            name=name,
        )
    if any(character.who.seat in table.empty_seats for character in state.characters):
        return Refusal(
            "You have no character here yet. "
            "If you had one in this game, /table seat takes their seat back. "
            "/character create makes a new one."
        )
    return Refusal("You have no character here yet. /character create makes one.")


def controlled(table: AdventureTable, actor: Actor, ids: Sequence[int]) -> tuple[Character, ...]:
    characters, allowed = table.state.named(ids), playable(table, actor)
    if other := next((character for character in characters if character not in allowed), None):
        raise Refusal("{name} is not your character.", name=other.label)
    return characters


def characters_named(
    table: AdventureTable, actor: Actor, typed: str | None, *, anywhere: bool = False
) -> list[Character]:
    """The character or group that was named. Someone with only one need not name it.

    With `anywhere`, the Narrator can name those who are offstage.
    """
    if typed:
        found = _as_suggested(table, actor, typed) or names.find(searchable(table, actor), typed)
        return found if anywhere else _in_play(table, found)
    mine = own(table, actor) or playable(table, actor)
    if len(mine) > 1 or not own(table, actor):
        some = Either(list(dict.fromkeys(character.who.group_name for character in mine))[:8])
        raise Refusal("Which character? Name one in the character option, such as {names}.", names=some)
    return mine


def ids_named(table: AdventureTable, actor: Actor, typed: str, *, anywhere: bool = False) -> tuple[int, ...]:
    """Like `characters_named`, for names between commas."""
    found = _as_suggested(table, actor, typed) or [
        character_seen(table, actor, each) for each in names.find_all(searchable(table, actor), typed)
    ]
    return tuple(character.id for character in (found if anywhere else _in_play(table, found)))


def _as_suggested(table: AdventureTable, actor: Actor, typed: str) -> list[Character]:
    """A name in play comes first, then whatever autocomplete offers for just one character or group."""
    if named := [character for character in table.state.characters if character.label == typed]:
        return named
    offered = autocomplete.in_play(table.state)
    offered += autocomplete.offstage(table.state) if table.is_lead(actor.user_id) else []
    found = [each.characters for each in offered if typed in (each.text, each.value)]
    return list(found[0]) if len(found) == 1 else []


def searchable(table: AdventureTable, actor: Actor) -> list[Character]:
    """With Goblins both in play and offstage, the bare name means those in play."""
    in_use = {caseless(character.who.group_name) for character in table.state.characters}
    others = (c for c in offstage(table, actor) if caseless(c.who.name) not in in_use)
    return [*table.state.characters, *others]


def _in_play(table: AdventureTable, characters: list[Character]) -> list[Character]:
    if waiting := next((c for c in characters if table.state.find_offstage(c.id)), None):
        raise Refusal(
            "{name} is offstage. To bring them on, choose “Narrator's tools” in the panel's menu, "
            "then “Offstage”.",
            name=waiting.label,
        )
    return characters


def single(characters: Sequence[Character]) -> Character:
    if len(characters) > 1:
        raise Refusal(
            "That is a group of {size}. Name one, such as {name}.",
            size=len(characters),
            name=characters[0].label,
        )
    return characters[0]


def who_field(
    label: str,
    among: Sequence[Character],
    chosen: Sequence[Character] = (),
    hint: str = "",
    *,
    key: str = "who",
    required: bool = True,
) -> Pick | Box:
    """A menu of characters or, for more than a menu holds, a box for their names."""
    if len(among) > limits.OPTIONS:
        typed = "\n".join(character.label for character in chosen)
        hint = tr("A name a line. The name of a group, such as Goblin, takes all of it.")
        return Box(key, label, typed, hint, limit=limits.FORM_TEXT, required=required, long=True)
    options = [
        Option(c.label, handle, _option_hint(c))
        for c, handle in zip(among, names.menu_values(among), strict=True)
    ]
    return Pick(key, label, options, "\n".join(names.menu_values(chosen, among)), hint, required, len(among))


def _option_hint(character: Character) -> str:
    kind = tr("NPC") if character.who.npc else ""
    return markdown.joined(markdown.dice_of(character), kind, *markdown.harm_tallies(character), by=" · ")


def who_answered(
    state: Adventure, answers: Answers, among: Sequence[Character], key: str = "who"
) -> tuple[int, ...]:
    """A group's name stands for those of it that were on offer. The rules refuse anyone else who is named."""
    offered, ids = {character.id for character in among}, list[int]()
    in_menu = dict(zip(names.menu_values(among), among, strict=True)) if len(among) <= limits.OPTIONS else {}
    everyone = among if any(map(state.find_offstage, offered)) else state.characters
    for line in answers.lines(key):
        if line in in_menu:
            ids.append(in_menu[line].id)
        else:
            is_group = len(names.matcher(everyone).called(line)) > 1
            ids += [each for each in names.find_all(everyone, line) if each in offered or not is_group]
    return tuple(dict.fromkeys(ids))
