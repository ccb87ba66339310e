"""Opening a table, and handing it to another Narrator."""

import discord

from bot.cogs.story.consent import asking
from bot.engine.engine import ChannelBusy
from bot.engine.moves import GiveSeat
from bot.engine.table import Sitter
from bot.games.protocol import Refusal
from bot.games.text import tidy
from bot.games.two_dice.character import NARRATOR
from bot.games.two_dice.rules import RULES
from bot.language import Text, tr
from bot.ui import game_channel
from bot.ui.incoming.call import Call, name_of
from bot.ui.incoming.explanations import with_typed_text
from bot.ui.message.screen import Screen
from bot.ui.message.text import bold
from bot.ui.new_place import open_game


async def start(call: Call, title: str, where: game_channel.Where | None) -> None:
    try:
        place = await game_channel.check_can_start(call, where)
    except ChannelBusy:
        raise Refusal(
            "A game is already running here. Choose a thread in the where option, or another channel."
        ) from None
    title, narrator = tidy(title), Sitter(call.actor.user_id, call.actor.name)
    title, withheld = (title, "") if place.takes_words(call) else ("", title)
    change = await open_game(
        call,
        place,
        call.interaction.id,
        RULES,
        [narrator],
        RULES.start(title),
        title=title or RULES.name,
        opening=Text("🎲 {narrator} is narrating a Two Dice adventure.", narrator=bold(narrator.name)),
    )
    if place.parent:
        text = "🎲 " + tr("The adventure is in {channel}.", channel=f"<#{change.table.channel_id}>")
        if place.private:
            text += "\n" + tr("It is private. To bring a player in, mention them in the thread.")
        await (call.reply.private if place.private else call.reply.public)(Screen(text))
    if withheld:
        text = tr("I left out your title, since it would reach people who cannot read it here.")
        await call.reply.private(with_typed_text(Screen(text), [withheld]))
    await asking.announce(call, change.table, place)
    await call.publish(change)


async def hand_over(call: Call, member: discord.Member) -> None:
    table = await call.table(RULES)
    if member.bot:
        raise Refusal("A bot cannot narrate. Choose a person.")
    await call.move(table.id, GiveSeat(NARRATOR, member.id, name_of(member)))
