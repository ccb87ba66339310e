"""Undo, and the question that comes first if it would take more than its user may expect."""

from itertools import takewhile
from typing import Any

from bot.cogs.table.access import caller_view
from bot.cogs.table.play import cancel
from bot.engine import moves
from bot.engine.play import undo as undoing
from bot.engine.play.effect import Stale
from bot.engine.table import Table
from bot.engine.visibility import table_seen
from bot.games.protocol import Refusal, Tagged
from bot.language import Text, listed, tr, trc
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message import limits
from bot.ui.message.address import to, to_move
from bot.ui.message.screen import DANGER, Button, Screen
from bot.ui.message.text import bold, clip
from bot.ui.panel import table_words

routes = Routes()

_OUT_OF_REACH = Text("The secret moves that came after it can no longer be undone.")
_PROPOSED = Text(
    "An undo of it has been proposed, so your undo passes over the secret moves that came after it. "
    "To take back one of those instead, turn the proposal down first."
)


@routes.handler("table.undo")
async def undo(call: Call) -> None:
    table = await call.table()
    if call.address.table_id:
        call.address.check_fresh(table, call.address.step)
    if await _last_move_was_secret(call, table):
        raise Refusal(
            "Your last move was secret, so only the {lead} can take it back. Ask them to use /table undo.",
            lead=table.rules.lead_title,
        )
    if question := await _question(call, table, agreeing=False):
        await call.reply.private(question)
    else:
        await _take_back(call, table.id, _undo_span(table, call.actor.user_id))


@routes.handler("table.agree_to_undo")
async def agree(call: Call, number: int) -> None:
    table = await call.table()
    proposal = table.body.proposal
    is_asked = proposal and proposal.number == number and call.actor.user_id in proposal.waiting
    if is_asked and (question := await _question(call, table, agreeing=True)):
        await call.reply.private(question)
    else:
        await call.follow(to_move(table, moves.Agree(number)))


@routes.handler("table.take_back")
async def confirmed(call: Call, version: int, latest: int) -> None:
    await _take_back(call, (await call.table()).id, (version, latest))


async def _take_back(call: Call, table_id: int, expected: tuple[int, int]) -> None:
    def intent(table: Table[Any]) -> Tagged:
        if _undo_span(table, call.actor.user_id) != expected:
            raise Stale("That move is no longer the last. /table undo starts again from the one that is.")
        return moves.Undo()

    change = await call.play(table_id, intent)
    secret = undoing.is_secret(change.table, change.events)
    if secret:
        told = (call.presenter(change.table).tell(change.table, event) for event in change.taken_back)
        await call.reply.view(
            Screen("\n".join(["↩️ " + tr("You took back a secret move, and nobody was told."), *told]))
        )
    elif call.from_private and call.reply.can_update:
        await call.reply.update(call.reply.done)
    await call.publish(change, unnamed=secret)


def _undo_span(table: Table[Any], user_id: int) -> tuple[int, int]:
    """The versions of the move that their undo would take, and of the newest undoable one they know of."""
    point = undoing.target(table, user_id)
    if point is None:
        return 0, 0
    return point.version, (table.body.undo_points[-1] if table.is_lead(user_id) else point).version


async def _question(call: Call, table: Table[Any], *, agreeing: bool) -> Screen | None:
    """Only for an undo that would happen at once. One that others must agree to shows on the panel."""
    user_id, presenter = call.actor.user_id, call.presenter(table)
    last = await call.engine.last_move(table, user_id)
    trial, point = undoing.undo(table, call.actor, last), undoing.target(table, user_id)
    if not (last and point and last.entry.author) or trial.agreers - {user_id}:
        return None
    warnings = []
    if table.is_lead(user_id) and undoing.passes_secrets(table, point):
        if not agreeing:
            warnings.append(_OUT_OF_REACH() if point == table.body.undo_points[-1] else _PROPOSED())
        warnings += presenter.lost_by_undo(table, trial.table, trial.taken_back)
    if table.is_lead(user_id):
        warnings += await _portraits_revealed(call, table, trial.table)
    is_own = last.entry.author.user_id == user_id
    if not warnings and (agreeing or is_own):
        return None
    if is_own:
        question = tr("Take back this move of yours?")
    else:
        question = tr("Take back this move by {author}?", author=bold(last.entry.author.name))
    move = table_words.taken_back(presenter, table, trial.taken_back)
    yes = Button(
        trc("move", "Take it back"), to("table.take_back", table, *_undo_span(table, user_id)), DANGER
    )
    text = "\n\n".join([f"↩️ {question}\n{move}", *(f"⚠️ {warning}" for warning in warnings)])
    return Screen(text, rows=[[yes, cancel(tr("Leave it"))]])


async def _portraits_revealed(call: Call, table: Table[Any], after: Table[Any]) -> list[str]:
    """Setting a portrait is no move, so it can be a secret even when no secret move has been made."""
    cast, portraits = call.presenter(table).story.cast, call.stories.portraits
    on_stage = {role.id for role in cast(table_seen(table, None))}
    returning = [role for role in cast(table_seen(after, None)) if role.id not in on_stage]
    if not returning:
        return []
    view = await caller_view(call, table)
    secret = {each.character for each in await portraits.seen_by(view)}
    secret -= {each.character for each in await portraits.seen_by(view, as_public=True)}
    names = clip(listed(bold(role.name) for role in returning if role.id in secret), limits.NAMES)
    return (
        [tr("Everyone would see any portrait that you gave {names} offstage.", names=names)] if names else []
    )


async def _last_move_was_secret(call: Call, table: Table[Any]) -> bool:
    """If so they mean to undo that one, but their undo would pass over it and take another."""
    seats = table.seats_of(call.actor.user_id)
    if table.is_lead(call.actor.user_id):
        return False
    for point in takewhile(lambda point: point.secret, reversed(table.body.undo_points)):
        entries = await call.engine.log(table, point.version, point.version)
        if any(entry.author and entry.author.seat in seats for entry in entries):
            return True
    return False
