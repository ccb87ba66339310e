"""The ways in: an empty channel, and two sample games that are played through the real commands."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from simcord import ChannelHandle

from bot.practice.guild import Guild
from bot.practice.script import Script


async def first_date(ada: Script, ben: Script, _: Script) -> None:
    await ada.type("/date start Ben")
    await ben.press("Accept")
    for player in (ada, ben):
        await player.press("Keep my posts")
    tone = {"Genre": "Seaside romantic comedy", "Word webs": "No webs", "Setting": "A ferry town in winter"}
    await ben.type("/date next", tone)
    await ada.press("Agree")
    await ada.type("/date next", {"Name": "Mara", "Favourite colour": "sea green"})
    await ben.type("/date next", {"Name": "Jon", "Favourite colour": "rust"})
    mara = {"Self": "Restless\nLaughs too loudly", "Work": "Night baker", "Play": "Cold swims"}
    await ada.type("/date next", mara | {"Conflict": "Leaves for Lisbon in a month"})
    jon = {"Self": "Patient", "Work": "Ferryman", "Play": "Chess by post\nWhistles"}
    await ben.type("/date next", jon | {"Conflict": "Still wears the ring"})
    await ada.press("Ada opens")
    await ben.type("brb, kettle lol")
    await ada.type("np take ur time")
    await ada.type("Mara runs down the slipway, ten minutes late, with a warm loaf under her coat.")
    await ben.type("Jon has the rope in his hand, and has had for some time.")


async def first_round(ada: Script, ben: Script, cleo: Script) -> None:
    await ada.type("/adventure start The Salt Road")
    await ben.type("/character create", {"Name": "Mira", "Action die": "d10", "Approach die": "d8"})
    await ada.press("Narrator: approve")
    await cleo.type("/character create", {"Name": "Oskar", "Action die": "d6", "Approach die": "d6"})
    await ada.press("Narrator: approve")
    await ada.type("/character create", {"Name": "Toll troll", "Action die": "d6", "Approach die": "d12"})
    for player in (ada, ben, cleo):
        await player.press("Keep my posts")
    opening = "A chain hangs across the only bridge for forty miles. Something large sits up under it."
    await ada.type("/adventure scene", {"Title": "The toll bridge", "Opening": opening})
    await ada.type("/say “Half your salt, or one of your mules. I am not fussy.” character: Toll troll")
    await cleo.type("Oskar steps in front of the mules. They have *names*.")
    await ada.type("/round start")


@dataclass(frozen=True)
class WayIn:
    emoji: str
    title: str
    description: str
    channel: str
    player: str
    """Whom the newcomer plays first."""
    hint: str = ""
    """Shown until they first switch player."""
    next_hint: str = ""
    """Takes the hint's place until they switch again. It is Markdown, so that it can offer a command."""
    first_roll: str = ""
    """A command that rolls at one tap, where the channel has no button that does."""
    sample: Callable[[Script, Script, Script], Awaitable[None]] | None = None


WAYS_IN = {
    "date": WayIn(
        emoji="💞",
        title="Join a first Date",
        description="Breaking the Ice, a romance for two. A night baker is late for the ferryman.",
        channel="first-date",
        player="Ada",
        hint="You are Ada, who plays Mara. Roll, say what she does next, then switch to Ben to reward it.",
        next_hint="What you write becomes a book. Tap </table keepsake:0> to read it, and to proofread it.",
        sample=first_date,
    ),
    "fight": WayIn(
        emoji="⚔️",
        title="Join a fight",
        description="Two Dice, a light adventure. It is the first Round, and a troll wants his toll.",
        channel="salt-road",
        player="Ben",
        hint="You are Ben, who plays Mira. Act, then switch to whoever is still to move.",
        first_roll="/act finesse intent: Cut the chain free",
        next_hint="What you write becomes a book. Tap </table keepsake:0> to read it.",
        sample=first_round,
    ),
    "afresh": WayIn(
        emoji="🎲",
        title="Start afresh",
        description="An empty channel, for a game of your own or just some dice.",
        channel="practice",
        player="Ada",
        first_roll="/roll 5",
    ),
}


async def enter(guild: Guild, way: WayIn) -> ChannelHandle:
    """Later visits find a sample as it was left. Once it has lost a player, another is played beside it."""
    if way.channel in guild.entered:
        channel, players = guild.entered[way.channel]
        if players <= await _seated(guild, channel):
            return channel
    earlier = sum(name.startswith(way.channel) for name in guild.handle.channels)
    channel = guild.handle.create_text_channel(f"{way.channel}-{earlier + 1}" if earlier else way.channel)
    if way.sample:
        await way.sample(*(Script(guild, player, channel) for player in guild.players.values()))
        for player in guild.players.values():  # Private replies to the script would only be in the way.
            guild.dismissed |= {m.id for m in channel.history(viewer=player) if m.flags.ephemeral}
    guild.entered[way.channel] = channel, await _seated(guild, channel)
    return channel


async def _seated(guild: Guild, channel: ChannelHandle) -> frozenset[int]:
    table = await guild.bot.services.engine.at(channel.id)
    return frozenset(table.users if table else ())
