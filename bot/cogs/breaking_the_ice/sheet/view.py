"""The live sheet, and the menu that edits every field of it."""

from dataclasses import replace
from typing import Literal

from bot.cogs.breaking_the_ice import house_rules, pictures
from bot.cogs.breaking_the_ice.couple import ROSE, Couple, attraction
from bot.cogs.breaking_the_ice.setup.panels import trait_lines
from bot.cogs.breaking_the_ice.setup.web_text import web_words
from bot.cogs.breaking_the_ice.words import bold_labelled
from bot.cogs.story import portraits
from bot.engine.change import Change
from bot.engine.play.effect import seated
from bot.engine.table import Table
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.sheet import PLAYERS, Category
from bot.games.breaking_the_ice.stages import Conflicts, Game, Names, Opening, Traits
from bot.games.protocol import Refusal, Seat
from bot.games.text import PHRASE_LIMIT
from bot.language import Text, tr, trc
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import to
from bot.ui.message.paging import paged
from bot.ui.message.screen import Button, Card, Field, Menu, Row, Screen
from bot.ui.message.text import clip, plain
from bot.ui.panel.house_rules import in_force

routes = Routes()

PHRASES_A_BOX = limits.FORM_TEXT // (PHRASE_LIMIT + 1)
"""How many of the longest Traits a form's box holds. A longer list is edited a part at a time."""


@routes.handler("date.sheet")
async def show(call: Call, page: int = 0) -> None:
    table = await call.table(RULES, ended=True)
    screen = _screen(Couple(table), call.actor.user_id, page)
    await call.reply.view(await portraits.added_to(screen, call, table, *PLAYERS))


@routes.handler("date.share")
async def share(call: Call) -> None:
    table = await call.table(RULES, ended=True)
    seated(table, call.actor)
    screen = Screen(_gist(Couple(table)), _card(Couple(table)))
    await call.reply.public(await portraits.added_to(screen, call, table, *PLAYERS))


@routes.handler("date.edit")
async def edit(call: Call) -> None:
    table = await call.table(RULES, ended=True)
    seated(table, call.actor)
    if not _is_editable(table):
        raise Refusal("This game ended before its sheet was finished, so there is nothing to correct.")
    text = tr("What would you like to change? Either of you can edit either side, and the channel is told.")
    if table.ended:
        text = tr("The game has ended, but either of you can still correct its words. The channel is told.")
    await call.reply.view(Screen(text, rows=[_edit_menu(Couple(table))]))


@routes.handler("date.character")
async def character(
    call: Call, command: Literal["create", "sheet", "edit", "list", "retire"], _typed: str | None = None
) -> None:
    """`/character …` in a channel whose game is this one."""
    table = await call.table(RULES, ended=command in ("sheet", "list", "edit"))
    if command == "retire":
        raise Refusal(
            "A romance needs both its characters. /date edit changes them, and /table end ends the game."
        )
    if command == "create":
        seats = seated(table, call.actor)
        unnamed = [seat for seat in seats if not table.state.sheet.characters[seat].colour]
        await call.follow(to("date.describe", table, (unnamed or seats)[0]))
    else:
        await (edit if command == "edit" else show)(call)


async def redraw_and_publish(call: Call, change: Change[Game]) -> None:
    """After an edit, a sheet from which its form was opened shows the result."""
    if call.from_private and call.reply.can_update and not call.from_refusal:
        screen = _screen(Couple(change.table), call.actor.user_id, 0)
        screen = await portraits.added_to(screen, call, change.table, *PLAYERS)
        await call.reply.update(replace(screen, text=call.reply.pending or screen.text))
    await call.show(change)


def _screen(couple: Couple, user_id: int, page: int) -> Screen:
    table = couple.table
    rows: list[Row] = []
    if user_id in table.users:
        rows = [_edit_menu(couple)] if _is_editable(table) else []
        rows.append(
            [couple.button(trc("button", "Refresh"), "sheet"), couple.button(tr("Show everyone"), "share")]
        )
    return paged(Screen(_gist(couple), _card(couple), rows), page, lambda n: to("date.sheet", table, n))


def _gist(couple: Couple) -> str:
    return f"**{couple.title}** · {attraction(couple.sheet)}"


def _card(couple: Couple) -> Card:
    sheet, body = couple.sheet, couple.table.body
    story = {
        tr("Genre"): plain(sheet.genre),
        tr("Rating"): body.rating or "",
        tr("Setting"): plain(sheet.setting),
    }
    shared = "\n".join(f"💞 {plain(name)}" for name in sheet.compatibilities)
    fields = [
        *(field for who in PLAYERS for field in _character_fields(couple, who)),
        Field(tr("Compatibilities"), shared, pictured=sheet.compatibilities),
        Field(tr("At stake"), plain(sheet.doubts)),
        Field(tr("House rules"), "\n".join(in_force(house_rules.shown(sheet.house_rules)))),
        *(
            Field(title, "\n".join(plain(limit.text) for limit in body.limits if limit.sort == sort))
            for sort, title in (("line", trc("safety", "Lines")), ("veil", trc("safety", "Veils")))
        ),
    ]
    picture = pictures.sheet_picture(sheet) if any(each.traits for each in sheet.characters) else None
    return Card(body=_lines(story), fields=fields, colour=ROSE, picture=picture)


def _character_fields(couple: Couple, who: Seat) -> list[Field]:
    """What the picture lacks, and then what it has."""
    character = couple.sheet.characters[who]
    grown = tr("Colour and web") if character.web else tr("Colour")
    colour = web_words(character) if character.web else plain(character.colour)
    origins = _lines({grown: colour, tr("Switch"): plain(character.switch)})
    conflict = _lines({tr("Conflict"): plain(character.conflict)})
    traits = f"{trait_lines(character)}\n{conflict}".strip()
    pictured = [*(trait.text for trait in character.traits), character.conflict]
    title = tr("{character}'s Traits", character=plain(couple.character(who)))
    return [Field(couple.played_by(who), origins or tr("*Not yet*")), Field(title, traits, pictured=pictured)]


def _lines(facts: dict[str, str]) -> str:
    return "\n".join(bold_labelled(name, value) for name, value in facts.items() if value)


def _is_editable(table: Table[Game]) -> bool:
    return not table.ended or table.state.has_reached(Opening)


def _edit_menu(couple: Couple) -> Menu:
    """After the ending it has only what changes words."""
    game, in_play, options = couple.game, not couple.table.ended, []
    if game.has_reached(Names):
        for who in PLAYERS:
            options += _character_options(couple, who)
        options.append(couple.button(tr("Genre and Setting") if game.sheet.setting else tr("Genre"), "story"))
        if not game.sheet.setting:
            options.append(couple.button(tr("Setting"), "setting", hint=tr("If you both agree")))
        if in_play:
            options.append(couple.button(tr("Rating"), "rating", hint=tr("If you both agree")))
    if game.has_reached(Opening):
        if in_play:
            hint = tr("Between Turns, if you both agree")
            options.append(couple.button(tr("Attraction"), "levels", hint=hint))
        options.append(couple.button(tr("Compatibilities"), "compatibilities"))
    if len(game.sheet.arc) >= 2:
        options.append(couple.button(tr("What is at stake"), "doubts"))
    if in_play:
        options += [
            couple.house_rules_option(),
            Button(tr("Lines and Veils"), to("table.safety", couple.table)),
        ]
    return Menu(tr("Edit…"), options)


def _character_options(couple: Couple, who: Seat) -> list[Button]:
    character, name = couple.sheet.characters[who], clip(couple.character(who), 30)
    options = [couple.button(tr("{name}: name, colour, Switch", name=name), "describe", who)]
    if character.web:
        options.append(couple.button(tr("{name}: web", name=name), "reword", who))
    if couple.game.has_reached(Traits):
        adding = Text("{name}: add to the web") if character.web else Text("{name}: fill in the web")
        if not couple.table.ended:
            options.append(couple.button(adding(name=name), "web", who))
        longest = max(1, *(len(character.traits_of(category)) for category in Category))
        for part, _ in enumerate(range(0, longest, PHRASES_A_BOX)):
            label = Text("{name}: Traits, part {part}") if part else Text("{name}: Traits")
            options.append(couple.button(label(name=name, part=part + 1), "traits", who, part))
    if couple.game.has_reached(Conflicts):
        options.append(couple.button(tr("{name}: Conflict", name=name), "conflict", who))
    return options
