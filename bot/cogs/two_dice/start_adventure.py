"""Opening a table, and handing it to another Narrator."""

import discord

from bot.cogs.story.consent import asking
from bot.engine.moves import GiveSeat
from bot.engine.table import Sitter
from bot.games.protocol import Refusal
from bot.games.text import tidy
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.rules import RULES
from bot.language import tr
from bot.ui import game_channel
from bot.ui.incoming.call import Call, name_of
from bot.ui.message.screen import Screen


async def start(call: Call, title: str, where: game_channel.Where) -> None:
    if where == "here" and await game_channel.is_busy(call):
        raise Refusal(
            "A game is already running here. Choose a thread in the where option, or another channel."
        )
    title = tidy(title)
    actor = await game_channel.go_to(call, where, title or RULES.name, {call.actor.user_id})
    narrator = Sitter(actor.user_id, actor.name)
    change = await call.engine.open(call.interaction.id, RULES, actor, [narrator], RULES.start(title))
    call.reply.saved = True
    if where != "here":
        reply = call.reply.private if where == "private" else call.reply.public
        how_to_join = (
            tr("It is private. To bring a player in, mention them in the thread.")
            if where == "private"
            else ""
        )
        channel = f"<#{actor.channel_id}>"
        place = tr("The adventure is in {channel}.", channel=channel)
        await reply(Screen(f"🎲 {place}\n{how_to_join}".rstrip()))
    await asking.announce(call, change.table)
    await call.publish(change)


async def hand_over(call: Call, member: discord.Member) -> None:
    table = await call.table(RULES)
    if member.bot:
        raise Refusal("A bot cannot narrate. Choose a person.")
    await call.move(table.id, GiveSeat(NARRATOR, member.id, name_of(member)))
