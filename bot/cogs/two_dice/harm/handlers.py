"""Dealing harm, and picking its number."""

from collections.abc import Sequence

from bot.cogs.two_dice import words
from bot.cogs.two_dice.characters import lookup
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator, own, playable
from bot.cogs.two_dice.harm import screens as harm_screens
from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.two_dice import moves, openings
from bot.games.two_dice.character import TRACK_NAMES, Character, Track
from bot.games.two_dice.rules import RULES
from bot.language import tr, trc
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import CharacterId, to
from bot.ui.message.forms import Answers, Box, Form, Pick
from bot.ui.message.screen import Option

routes = Routes()


async def deal(call: Call, typed: str | None, track: Track, cause: str, number: int | None) -> None:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    if typed is None:
        if cause or number:
            raise Refusal("Name who is harmed in the character option, or leave all options out for a form.")
        await call.follow(to("adventure.harm", table, track))
        return
    ids = lookup.ids_named(table, call.actor, typed)
    await call.move(table.id, moves.Harm(ids, track, cause, number))


@routes.form("adventure.harm")
def harm_form(table: AdventureTable, actor: Actor, track: Track = Track.WOUND) -> Form:
    check_narrator(table, actor)
    among = playable(table, actor)
    return Form(tr("Deal harm"), _fields(among, track), lambda answers: _harm(table, answers, among))


@routes.form("adventure.list_harm")
def list_harm_form(
    table: AdventureTable, actor: Actor, first: CharacterId, chosen: CharacterId | None
) -> Form:
    """Offers the lines of the list's page, which starts with `first`."""
    check_narrator(table, actor)
    state = table.state
    page = state.unposted[state.unposted.index(state.line(first)) :][: limits.OPTIONS]
    options = [
        Option(f"{x.action.initiative} · {x.who.label}", str(x.who.id), words.DEGREE[x.final.degree]())
        for x in page
        if not x.struck
    ]
    if not options:
        raise Refusal("Every action here is struck. /harm deals harm outside the list.")
    line = Pick(
        "line",
        tr("With which action?"),
        options,
        str(chosen or ""),
        tr("It stays private until that is posted."),
    )
    present = {*state.on_stage, *(x.who.id for x in state.in_round().round.lines)}
    among = [character for character in state.characters if character.id in present] or playable(table, actor)

    def move(answers: Answers) -> moves.Harm:
        return _harm(table, answers, among, answers.number("line"))

    return Form(tr("Deal harm"), [line, *_fields(among)], move, openings.moment(state))


def _fields(among: Sequence[Character], usual: Track = Track.WOUND) -> list[Box | Pick]:
    meaning = {Track.WOUND: tr("A physical injury"), Track.STRESS: tr("A blow to the mind")}
    tracks = [Option(TRACK_NAMES[track](), track, meaning[track]) for track in Track]
    hint = tr("Leave it out: a player picks their own, and an NPC's is random")
    return [
        lookup.who_field(tr("Who is harmed?"), among),
        Pick("track", trc("Wound or Stress", "Track"), tracks, usual),
        Box("cause", tr("Cause"), example=tr("An arrow in the shoulder"), required=False),
        Box("number", trc("on a track", "Number"), hint=hint, limit=2, required=False),
    ]


def _harm(
    table: AdventureTable, answers: Answers, among: Sequence[Character], line: int | None = None
) -> moves.Harm:
    number = answers.number("number") if answers["number"] else None
    targets = lookup.who_answered(table.state, answers, among)
    return moves.Harm(targets, Track(answers["track"]), answers["cause"], number, line)


@routes.handler("adventure.pick")
async def pick(call: Call) -> None:
    table = await call.table(RULES)
    owing = [c for c in (*own(table, call.actor), *playable(table, call.actor)) if c.owed]
    if not owing:
        raise Refusal("No character of yours has a number to pick.")
    await call.reply.view(harm_screens.prompt(table, owing[0], owing[0].owed[0]))
