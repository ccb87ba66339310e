"""Setting the title, subtitle, dedication, cover picture and language, and one's own pen name."""

from bot.cogs.story import uploads
from bot.cogs.story.titling import overview
from bot.cogs.story.titling.visit import Visit, visit_by_lead, visit_by_writer
from bot.engine.story.book_details import LONGEST, STORY_LANGUAGES, DetailKind
from bot.engine.story.images.picture import picture_from
from bot.engine.story.story import Story
from bot.games.protocol import Refusal
from bot.language import tr
from bot.ui.discord_internals import uploaded
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.address import UnknownAddress
from bot.ui.message.forms import Answers, Box, Form, Input, Pick, Upload
from bot.ui.message.screen import Option

routes = Routes()


@routes.free_form("story.retitle")
async def title_form(call: Call, picture_set: int | None) -> Form:
    visit = await visit_by_lead(call)

    async def save(answers: Answers) -> None:
        """The words go first, so that they stay whatever becomes of the picture."""
        if answers["language"] not in ("", *STORY_LANGUAGES):
            raise UnknownAddress
        kinds: tuple[DetailKind, ...] = ("title", "subtitle", "dedication", "language")
        await visit.save({(kind, 0): answers.edited(kind) for kind in kinds})
        try:
            if answers["picture"]:
                await _set_picture(call, answers["picture"], picture_set)
        except Refusal as refusal:
            lead_in = tr("Your words are saved, but the picture is not.") if call.reply.saved else ""
            await overview.redraw(call, " ".join(filter(None, ("⚠️", lead_in, str(refusal)))))
        else:
            await overview.redraw(call, overview.outcome(call))

    return Form(tr("Title and cover"), _title_fields(visit), save=save)


@routes.handler("story.remove_cover")
async def remove_picture(call: Call, picture_set: int) -> None:
    visit = await visit_by_lead(call)
    if await call.stories.details.picture_set(visit.table) not in (None, picture_set):
        await overview.redraw(
            call, "⚠️ " + tr("Someone has changed the picture since, so I did not remove it.")
        )
        return
    await call.stories.pictures.remove_cover(visit.table)
    call.reply.saved = True
    await overview.redraw(call, overview.outcome(call))


@routes.free_form("story.pen_name")
async def pen_name_form(call: Call) -> Form:
    visit, user_id = await visit_by_writer(call), call.actor.user_id

    async def save(answers: Answers) -> None:
        await visit.save({("pen_name", user_id): answers.edited("name")})
        await overview.redraw(call, overview.outcome(call))

    hint = tr("It stands for your name throughout this book. Blank restores your name.")
    name = visit.details.pen_names.get(user_id, "")
    box = Box("name", tr("Your pen name"), name, hint, limit=LONGEST["pen_name"], required=False)
    return Form(tr("My pen name"), [box], save=save)


def _title_fields(visit: Visit) -> list[Input]:
    details, table = visit.details, visit.view.table
    usual = visit.call.presenter(table).teller(table, Story()).default_cover()
    blank = tr("Leave it blank for the game's own.")
    return [
        Box("title", tr("Title"), details.title, blank, usual.title, LONGEST["title"], required=False),
        Box(
            "subtitle",
            tr("Subtitle"),
            details.subtitle,
            blank,
            usual.subtitle,
            LONGEST["subtitle"],
            required=False,
        ),
        Box(
            "dedication",
            tr("Dedication"),
            details.dedication,
            tr("It has a page of its own, before the story."),
            tr("For Sam, who stayed up"),
            LONGEST["dedication"],
            required=False,
            long=True,
        ),
        Upload(
            "picture",
            tr("Cover picture"),
            tr("Any shape: none of it is cut off. Leave it empty for no change."),
        ),
        Pick(
            "language",
            tr("The story's language"),
            [Option(name, code) for code, name in STORY_LANGUAGES.items()],
            details.language or table.body.language,
            tr("For its quotation marks and hyphens."),
            required=False,
        ),
    ]


async def _set_picture(call: Call, attachment_id: str, picture_set: int | None) -> None:
    file = uploaded(call.interaction, attachment_id)
    image = await uploads.made_from(call, file, picture_from, tr("I am reading the picture."))
    table = (await visit_by_lead(call)).table  # That may have been a long wait.
    if await call.stories.details.picture_set(table) not in (None, picture_set):
        raise Refusal("Someone has set another picture meanwhile. To replace it, send yours again.")
    await call.stories.pictures.set_cover(table, call.actor.user_id, image, call.interaction.id)
    call.reply.saved = True
