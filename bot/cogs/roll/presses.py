"""What a roll's buttons do. Each names the count that it was drawn at, so that a double tap counts once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from bot.cogs.roll import random_faces, storage
from bot.cogs.roll.free_roll import FreeRoll
from bot.cogs.roll.screens import gist, list_screen, roll_screen
from bot.cogs.roll.storage import OutOfDate
from bot.games.protocol import Refusal
from bot.language import Text, tr
from bot.roller import roll as roller
from bot.roller.expression import Expression, Pool
from bot.roller.roll import Roll
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.message.screen import Screen
from bot.ui.outgoing.discord_errors import DISCORD_FAILURES

RollId = Annotated[int, Field(ge=0, lt=2**63)]

routes = Routes()


@routes.handler("roll.die")
async def tap_die(call: Call, roll_id: RollId, rerolls: int, page: int, place: int, wanted: bool) -> None:
    def tapped(dice: Roll) -> Roll:
        return roller.select(dice, dice.selected | {place} if wanted else dice.selected - {place})

    await storage.update(call, roll_id, page, _on_dice(rerolls, tapped))


@routes.handler("roll.select")
async def select_many(
    call: Call, roll_id: RollId, rerolls: int, page: int, which: Literal["none", "failed", "all"]
) -> None:
    def selected(dice: Roll) -> Roll:
        return roller.select(dice, {"none": (), "failed": dice.failed, "all": range(len(dice.faces))}[which])

    await storage.update(call, roll_id, page, _on_dice(rerolls, selected))


@routes.handler("roll.reroll")
async def reroll(call: Call, roll_id: RollId, rerolls: int, page: int) -> None:
    await storage.update(
        call, roll_id, page, _on_dice(rerolls, lambda dice: roller.reroll(dice, random_faces.throw))
    )


@routes.handler("roll.add")
async def add_dice(call: Call, roll_id: RollId, had: int, more: Annotated[int, Field(ge=1)]) -> None:
    def grown(roll: FreeRoll) -> FreeRoll:
        if len(roll.dice.faces) != had:
            raise OutOfDate(
                Text("Dice have just been added, so that press added none. Press again for more.")
            )
        return replace(roll, dice=roller.add_dice(roll.dice, more, random_faces.throw))

    await storage.update(call, roll_id, 0, grown)


@routes.handler("roll.meant")
async def roll_one_die_instead(call: Call, roll_id: RollId) -> None:
    def corrected(roll: FreeRoll) -> FreeRoll:
        if not roll.perhaps_sides or roll.dice.rerolls:
            raise OutOfDate(Text("This roll has been corrected or re-rolled already."))
        die = roller.roll(Expression((Pool(1, roll.perhaps_sides),)), random_faces.throw)
        return replace(roll, dice=die, perhaps_sides=0)

    await storage.update(call, roll_id, 0, corrected)


@routes.handler("roll.again")
async def roll_again(call: Call, roll_id: RollId, repeats: int, page: int) -> None:
    def repeated(roll: FreeRoll) -> FreeRoll:
        if roll.repeats != repeats:
            raise OutOfDate(Text("That has just been rolled again. Press once more for another roll."))
        return replace(roll, repeats=repeats + 1)

    old = await storage.change_and_redraw(call, roll_id, page, repeated)
    dice = roller.roll(old.dice.expression, random_faces.throw)
    sight: Literal["public", "hidden"] = "hidden" if old.sight == "hidden" else "public"
    new = FreeRoll(call.interaction.id, old.channel_id, call.actor.name, dice, old.label, sight)
    await storage.post(call, await storage.create(call, new))


@routes.handler("roll.reveal")
async def reveal(call: Call, roll_id: RollId) -> None:
    def revealed(roll: FreeRoll) -> FreeRoll:
        if roll.sight != "hidden":
            raise Refusal("That roll has been revealed already.")
        return replace(roll, sight="revealed")

    async with call.engine.locks[roll_id]:
        roll = await storage.change(call, roll_id, revealed)
        try:
            await call.reply.acknowledge()
            await storage.post(call, roll)
        except DISCORD_FAILURES:
            # Nobody has seen it, so Reveal must work again.
            await storage.change(call, roll_id, lambda roll: replace(roll, sight="hidden"))
            raise
        await call.reply.update(Screen(tr("Revealed: {roll}", roll=gist(roll))))


@routes.handler("roll.page")
async def turn_page(call: Call, roll_id: RollId, page: int) -> None:
    """Onlookers turn the pages of a private copy, so that dice never move under the roller's thumb."""
    async with call.engine.locks[roll_id]:
        row, roll = await storage.load(call, roll_id)
        show = call.reply.update if row.user_id == call.actor.user_id else call.reply.view
        await show(roll_screen(roll, page))


@routes.handler("roll.list")
async def list_faces(call: Call, roll_id: RollId, page: int | None = None) -> None:
    _, roll = await storage.load(call, roll_id)
    # Opened in place, the list would replace a hidden roll's own message.
    await (call.reply.private if page is None else call.reply.view)(list_screen(roll, page or 0))


def _on_dice(rerolls: int, changed: Callable[[Roll], Roll]) -> Callable[[FreeRoll], FreeRoll]:
    def apply(roll: FreeRoll) -> FreeRoll:
        if roll.dice.rerolls != rerolls:
            raise OutOfDate(
                Text("These dice have been re-rolled since that button was drawn. Nothing was changed.")
            )
        return replace(roll, dice=changed(roll.dice))

    return apply
