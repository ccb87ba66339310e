"""Writing in a game's channel as role-players do, and reading back what was kept."""

import html
import re

import discord

from testkit.databases import bytes_on_disk
from tests.support.adventure import create


def switch_message_content(club, *, on):
    """simcord blanks the history by one setting, and its application's flags are always 0."""
    club.bot.http.message_content_access = on
    ask = type(club.bot).application_info

    async def application_info():
        application = await ask(club.bot)
        application._flags = discord.ApplicationFlags(gateway_message_content_limited=on).value
        return application

    club.bot.application_info = application_info


async def allow_history(club, *, allowed):
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, read_message_history=allowed)
    await club.env.settle()


async def begin_adventure(club):
    """Ada narrates, Ben plays Wren and Cleo plays Osk. Nobody has answered the question yet."""
    await club.ada.slash("adventure start", title="The Bell under Marrowmere")
    await create(club.ben, "Wren", 10, 8)
    await create(club.cleo, "Osk", 6, 6)


async def agree(*players):
    for player in players:
        await player.slash("table story", keep=True)


async def menu(player, name, message):
    return await player.see(player.member.context_menu(player.channel, name, message))


async def proxy(club, name, text):
    return await club.guild.create_webhook(club.channel, "Tupperhook").send(text, username=name)


async def passages(club, table=None):
    """Those in the story that are not in moves."""
    every = await club.engine.archive.between((table or await club.table()).id)
    return [passage for passage in every if not (passage.left_out or passage.in_move)]


async def stored(club, table=None):
    return [passage.text for passage in await passages(club, table)]


async def gathered(club, by=None):
    """The stored texts, after a player who has said yes has had the whole channel read."""
    await agree(by or club.ada)
    return await stored(club)


async def book_of(player, **options):
    """What came with the book, and the words of its page."""
    seen = await player.slash("table keepsake", **options)
    files = [file for message in seen.messages for file in message.attachments]
    [page] = [(await file.read()).decode() for file in files if file.filename.endswith(".html")]
    return seen, html.unescape(re.sub(r"<[^>]+>", "", page))


def told(book, texts):
    """Each of `texts` as often as the book has it, in the book's order."""
    found = ((match.start(), text) for text in texts for match in re.finditer(re.escape(text), book))
    return [text for _, text in sorted(found)]


async def in_files(club, *texts):
    await club.engine.database.vacuumed()
    everything = bytes_on_disk(club.engine.database.url)
    return [text for text in texts if (text if isinstance(text, bytes) else text.encode()) in everything]


def history_requests(club, since=0):
    path = f"/channels/{club.channel.id}/messages"
    return [r for r in club.env.http_requests[since:] if (r.method, r.path) == ("GET", path)]
