"""Dealing harm, picking its number and healing it."""

from collections.abc import Sequence

from bot.cogs.two_dice import buttons, picking, words
from bot.cogs.two_dice.choosing import AdventureTable, check_narrator, own, playable, who_answered, who_field
from bot.cogs.two_dice.showing import show
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.two_dice import moves, names, openings
from bot.games.two_dice.character import Character, Track
from bot.games.two_dice.rules import RULES
from bot.ui import limits
from bot.ui.address import to
from bot.ui.call import Call
from bot.ui.forms import Answers, Box, Form, Pick
from bot.ui.routes import Routes
from bot.ui.screen import Button, Chooser, Menu, Option, Screen
from bot.ui.text import bold

routes = Routes()


async def deal(call: Call, typed: str | None, track: Track, cause: str, number: int | None) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    if typed is None:
        if cause or number:
            raise Refusal("Name who is harmed in the character option, or leave all options out for a form.")
        await call.follow(to("adventure.harm", table, track))
        return
    ids = names.find_all(table.state.characters, typed)
    await show(call, await call.play(table.id, moves.Harm(ids, track, cause, number)))


@routes.form("adventure.harm")
def harm_form(table: AdventureTable, actor: Actor, track: Track = Track.WOUND) -> Form:
    check_narrator(table, actor)
    among = playable(table, actor)
    return Form("Deal harm", _fields(among, track), lambda answers: _harm(table, answers, among), then=show)


@routes.form("adventure.list_harm")
def list_harm_form(table: AdventureTable, actor: Actor, first: int, chosen: int | None) -> Form:
    """Offers the lines of the list's page, which starts with `first`."""
    check_narrator(table, actor)
    state = table.state
    page = state.unposted[state.unposted.index(state.line(first)) :][: limits.OPTIONS]
    options = [
        Option(f"{x.action.initiative} · {x.who.label}", str(x.who.id), words.DEGREE[x.final.degree])
        for x in page
        if not x.struck
    ]
    if not options:
        raise Refusal("Every action here is struck. /harm deals harm outside the list.")
    line = Pick(
        "line", "With which action?", options, str(chosen or ""), "It stays private until that is posted."
    )
    present = {*state.on_stage, *(x.who.id for x in state.in_round().round.lines)}
    among = [character for character in state.characters if character.id in present] or playable(table, actor)

    def move(answers: Answers) -> moves.Harm:
        return _harm(table, answers, among, answers.number("line"))

    return Form("Deal harm", [line, *_fields(among)], move, openings.moment(state), then=show)


def _fields(among: Sequence[Character], usual: Track = Track.WOUND) -> list[Box | Pick]:
    tracks = [Option(track.title(), track, words.TRACK_MEANING[track]) for track in Track]
    return [
        who_field("Who is harmed?", among),
        Pick("track", "Track", tracks, usual),
        Box("cause", "Cause", example=words.CAUSE_EXAMPLE, required=False),
        Box("number", "Number", hint=words.NUMBER_HINT, limit=2, required=False),
    ]


def _harm(
    table: AdventureTable, answers: Answers, among: Sequence[Character], line: int | None = None
) -> moves.Harm:
    number = answers.number("number") if answers["number"] else None
    targets = who_answered(table.state, answers, among)
    return moves.Harm(targets, Track(answers["track"]), answers["cause"], number, line)


@routes.handler("adventure.pick")
async def pick(call: Call) -> None:
    table = await call.table(RULES)
    owing = [c for c in (*own(table, call.actor), *playable(table, call.actor)) if c.owed]
    if not owing:
        raise Refusal("No character of yours has a number to pick.")
    await call.reply.view(picking.prompt(table, owing[0], owing[0].owed[0]))


@routes.handler("adventure.heal")
async def heal(call: Call, character_id: int | None = None, page: int = 0) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    hurt = [character for character in table.state.characters if character.marks]
    if character_id is None and len(hurt) != 1:
        await call.reply.view(_whom_to_heal(table, hurt, page))
        return
    character = hurt[0] if character_id is None else table.state.character(character_id)
    if not character.marks:
        raise Refusal(f"{character.label} has no marks to heal.")
    options = [
        Option(f"{m.track.title()} {m.number}: {m.cause}".removesuffix(": "), f"{m.track} {m.number}")
        for m in character.marks
    ]
    chooser = Chooser("Marks to clear…", to("adventure.healed", table, character.id), options, len(options))
    await call.reply.view(Screen(f"🌿 Which of {bold(character.label)}'s marks heal?", rows=[chooser]))


def _whom_to_heal(table: AdventureTable, hurt: Sequence[Character], page: int) -> Screen:
    if not hurt:
        raise Refusal("Nobody has a mark to heal.")
    shown, turner = buttons.one_page(hurt, page, lambda number: to("adventure.heal", table, None, number))
    options = [
        Button(
            c.label,
            to("adventure.heal", table, c.id),
            hint=", ".join(m.cause or m.track.title() for m in c.marks),
        )
        for c in shown
    ]
    return Screen("🌿 Who heals?", rows=[Menu("Choose a character…", options), *turner])


@routes.handler("adventure.healed")
async def healed(call: Call, character_id: int) -> None:
    table = await call.table(RULES)
    marks = [m for m in table.state.character(character_id).marks if f"{m.track} {m.number}" in call.values]
    wounds, stress = (tuple(mark.number for mark in marks if mark.track is track) for track in Track)
    await show(call, await call.play(table.id, moves.Heal(character_id, wounds, stress)))
