"""Healing: the marks of one character, or of several at once."""

from collections.abc import Sequence

from bot.cogs.two_dice import words
from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.two_dice import moves
from bot.games.two_dice.character import TRACK_NAMES, Character, Mark, Track
from bot.games.two_dice.rules import RULES
from bot.language import Text, tr
from bot.ui.incoming import form_flow
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import CharacterId, UnknownAddress, to
from bot.ui.message.forms import Answers, Form, Pick
from bot.ui.message.paging import one_page
from bot.ui.message.screen import Button, Chooser, Menu, Option, Screen
from bot.ui.message.text import bold, labelled

routes = Routes()

_WHAT_HEALS: dict[str, tuple[Text, Track | None, bool]] = {
    "all": (Text("Every mark"), None, False),
    "wounds": (Text("Every Wound"), Track.WOUND, False),
    "stress": (Text("All Stress"), Track.STRESS, False),
    "latest_wound": (Text("The latest Wound of each"), Track.WOUND, True),
    "latest_stress": (Text("The latest Stress of each"), Track.STRESS, True),
}


async def command(call: Call, typed: str | None) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    ids = lookup.ids_named(table, call.actor, typed) if typed else ()
    if len(ids) < 2:
        await heal(call, *ids)
        return
    # A form's address has no room for a group, so they are filled in as a draft would be.
    among = _hurt(table)
    if not (chosen := [character for character in among if character.id in ids]):
        raise Refusal("None of them has a mark to heal.")
    call.address = to("adventure.heal_group", table)
    draft = {"who": lookup.who_field("", among, chosen).value}
    await form_flow.open_form(call, routes.by_verb[call.address.verb], draft)


@routes.form("adventure.heal_group")
def group_form(table: AdventureTable, actor: Actor) -> Form:
    check_narrator(table, actor)
    among = _hurt(table)
    options = [Option(label(), value) for value, (label, _, _) in _WHAT_HEALS.items()]

    def move(answers: Answers) -> moves.HealGroup:
        if answers["what"] not in _WHAT_HEALS:
            raise UnknownAddress
        _, track, latest = _WHAT_HEALS[answers["what"]]
        return moves.HealGroup(lookup.who_answered(table.state, answers, among), track, latest)

    fields = [lookup.who_field(tr("Who heals?"), among), Pick("what", tr("Which marks?"), options, "all")]
    return Form(tr("Heal several"), fields, move)


def _hurt(table: AdventureTable) -> list[Character]:
    if hurt := [character for character in table.state.characters if character.marks]:
        return hurt
    raise Refusal("Nobody has a mark to heal.")


@routes.handler("adventure.heal")
async def heal(call: Call, character_id: CharacterId | None = None, page: int = 0) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    hurt = _hurt(table) if character_id is None else []
    if character_id is None and len(hurt) != 1:
        await call.reply.view(_whom_to_heal(table, hurt, page))
        return
    character = hurt[0] if character_id is None else table.state.character(character_id)
    if not character.marks:
        raise Refusal("{name} has no marks to heal.", name=character.label)
    options = [Option(_mark_label(m), f"{m.track} {m.number}") for m in character.marks]
    chooser = Chooser(
        tr("Marks to clear…"), to("adventure.healed", table, character.id), options, len(options)
    )
    question = tr("Which of {name}'s marks heal?", name=bold(character.label))
    await call.reply.view(Screen(f"🌿 {question}", rows=[chooser]))


def _whom_to_heal(table: AdventureTable, hurt: Sequence[Character], page: int) -> Screen:
    shown, page_buttons = one_page(hurt, page, lambda number: to("adventure.heal", table, None, number))
    options = [
        Button(
            c.label,
            to("adventure.heal", table, c.id),
            hint=", ".join(m.cause or TRACK_NAMES[m.track]() for m in c.marks),
        )
        for c in shown
    ]
    several = Button(tr("Several at once"), to("adventure.heal_group", table))
    return Screen(
        "🌿 " + tr("Who heals?"), rows=[Menu(tr("Choose a character…"), options), [several], *page_buttons]
    )


@routes.handler("adventure.healed")
async def healed(call: Call, character_id: CharacterId) -> None:
    table = await call.table(RULES)
    marks = [m for m in table.state.character(character_id).marks if f"{m.track} {m.number}" in call.values]
    wounds, stress = (tuple(mark.number for mark in marks if mark.track is track) for track in Track)
    await call.move(table.id, moves.Heal(character_id, wounds, stress))


def _mark_label(mark: Mark) -> str:
    name = words.MARK[mark.track](number=mark.number)
    return labelled(name, mark.cause) if mark.cause else name
