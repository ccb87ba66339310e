"""Reading and writing the Narrator's notes."""

from bot.cogs.two_dice.backstage import screens
from bot.cogs.two_dice.characters.lookup import AdventureTable, check_narrator
from bot.cogs.two_dice.journal.handlers import offer_to_write
from bot.engine.play.effect import in_play
from bot.games.protocol import Refusal
from bot.games.two_dice import backstage, ids, moves
from bot.games.two_dice.limits import NOTE_LIMIT
from bot.games.two_dice.rules import RULES
from bot.language import tr
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import CharacterId
from bot.ui.message.forms import Answers, Box, Form, Pick
from bot.ui.message.screen import Option

routes = Routes()


@routes.handler("adventure.notes")
async def open_notes(call: Call, page: int = 0, about: CharacterId | None = None) -> None:
    table = await call.table(RULES, ended=True)
    check_narrator(table, call.actor)
    await call.reply.view(await screens.notes(call.engine, table, page, about))


@routes.handler("adventure.note")
async def open_note(call: Call, version: int) -> None:
    table = await call.table(RULES, ended=True)
    check_narrator(table, call.actor)
    await call.reply.view(await screens.one_note(call.engine, table, backstage.note(table.state, version)))


@routes.handler("adventure.reveal_note")
async def reveal(call: Call, version: int) -> None:
    """The Narrator can cut what the party has not learnt, so their own note stays as it is."""
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    text = await screens.text_of(call.engine, table, backstage.note(table.state, version))
    await offer_to_write(call, table, text)


@routes.free_form("adventure.write_note")
async def note_form(call: Call, about: CharacterId | None = None, replaces: int | None = None) -> Form:
    table = await call.table(RULES)
    check_narrator(table, call.actor)
    in_play(table)
    state, text = table.state, ""
    if replaces is not None:
        old = backstage.note(state, replaces)
        about, text = old.about, await screens.text_of(call.engine, table, old)
    hint = tr("Only the Narrator sees it. Whoever takes over that seat gets the notes too.")
    fields: list[Box | Pick] = [Box("text", tr("Note"), text, hint, limit=NOTE_LIMIT, long=True)]
    # With more characters than a menu holds, the others get their notes from their sheets.
    among = sorted((*state.characters, *state.offstage), key=lambda c: (c.id != about, c.who.ordinal > 1))
    if options := [Option(each.label, _option_value(table, each.id)) for each in among[: limits.OPTIONS]]:
        chosen = options[0].value if among[0].id == about else ""
        hint = tr("You then see it on their sheet. Leave it empty for a loose note.")
        fields.append(Pick("about", tr("On a character"), options, chosen, hint, required=False))

    async def save(answers: Answers) -> None:
        subject = _subject(table, answers["about"]) if answers["about"] else None

        def intent(now: AdventureTable) -> moves.WriteNote:
            return moves.WriteNote(answers["text"], now.version + 1, subject, replaces)

        await call.move(table.id, intent)

    return Form(tr("A private note"), fields, save=save)


def _option_value(table: AdventureTable, character: int) -> str:
    """The form outlives an undo, and must not then mean the next character to have this id."""
    return f"{character}.{table.unmade_at(character)}"


def _subject(table: AdventureTable, value: str) -> int:
    for character in ids.in_use(table.state):
        if _option_value(table, character) == value:
            return character
    raise Refusal("That character has left the story since your form opened. Choose another, or nobody.")
