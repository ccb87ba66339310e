"""What is stored about the caller: told, handed over, and deleted."""

import logging
from functools import partial

from discord.utils import escape_markdown

from bot.cogs.table.access import CUT_SHORT, caller_view
from bot.cogs.table.data import files
from bot.cogs.table.data.erasing import erase
from bot.cogs.table.play import cancel
from bot.engine.export.packing import TooLarge, packed
from bot.engine.export.personal import PersonalData
from bot.games.protocol import Refusal
from bot.language import listed
from bot.store.errors import Conflict, StorageError
from bot.store.queries.retention import DAY, GAMES_KEPT_FOR, ROLLS_KEPT_FOR
from bot.ui.incoming.call import Call
from bot.ui.incoming.routes import Routes
from bot.ui.jobs import large_job
from bot.ui.message.address import to
from bot.ui.message.screen import DANGER, Button, Card, Download, Field, Screen
from bot.ui.message.text import count

log = logging.getLogger(__name__)
routes = Routes()

VACUUM_TIMEOUT = 5
"""Seconds for which the reply to a deletion waits to see the database's files clean."""

_INTRODUCTION = "You can have a copy of everything that I store about you, or have it all deleted."
_STORED = (
    "Your Discord id and display name at each table where you play, what you write in my forms and "
    "commands, your moves and rolls, the portraits that you upload, and when I last knew that you could see "
    "each game's channel."
)
_CHAT = (
    "To make a game's book, I read that game's own channel and no other. I keep your posts there only if you "
    "have said yes, and they stay if the channel is cleared or deleted. I also keep what you `/say`, and any "
    "message of yours that a player keeps from its menu. `/table story` changes your answer and lists your "
    "passages, and `/table list` leads to it for every game."
)
_KEPT = (
    f"Games and their stories: until you delete them, or {GAMES_KEPT_FOR // DAY} days after I am removed "
    f"from their server. In a server that I am not in, a game goes after {GAMES_KEPT_FOR // DAY} days "
    f"without any use, and `/table list` gives the date. Free rolls: {ROLLS_KEPT_FOR // DAY} days."
)
_NO_CONTACT = "The host has given no contact. A server's admins can tell you who added me."
_POLICY = "Read the host's [privacy policy](<{url}>)."

_SENT = "Your data: {games} and {rolls}."
_ONLY_OWN = "Your games are too large to send whole, so this holds only what you wrote and rolled yourself."
_SOME_CUT_SHORT = "At least one game is not whole."
_SOME_DAMAGED = "I left out {games} that I cannot read. The bot's host can find out why."
_ASK_THE_HOST = (
    "Your data is too large for a file in Discord. The bot's host can write it with "
    "`tableside export data.json.gz --user {user_id}`."
)

_QUESTION = "**Delete everything I hold about you, in every server?** This cannot be undone."
_JOINT = "• A {game} game is joint writing, so each of yours goes whole, for your partner too."
_SEPARATE = "• At a {game} table, your characters, words, passages, portraits and id go. The others play on."
_THE_REST = (
    "• Your free rolls go.\nMessages already posted in Discord, and files that players have downloaded, stay."
)
_DELETED = "Deleted: your part in {games}, and {rolls}."
_NOTHING_HELD = "I hold nothing about you now."
_TRACES_LEFT = (
    "Nobody can get any of it from me now. Traces stay in my database's files until I can clear them, "
    "which I keep trying to do by myself. That may take until I am restarted."
)
_OUT_OF_REACH = "I cannot reach my host's own backups, which may keep a copy until they are replaced."
_OUT_OF_REACH_ON_POSTGRES = (
    "I cannot reach my host's own backups or the database server's write-ahead log, which may keep a copy "
    "until they are replaced."
)
_STILL_SHOWN = (
    "Discord would not let me redraw the game's panel in {channels}, so it may still show your words. The "
    "next move or `/table show` there replaces it. If the game is gone, a moderator can delete the message."
)
_STOPPED = "My storage failed part of the way through, so your data is not all gone. Press the button again."


async def show(call: Call) -> None:
    # The host wrote it, and an address in it must be copied or followed as it is.
    host = escape_markdown(call.services.settings.operator_contact) or _NO_CONTACT
    application = call.services.client.application
    if application and application.privacy_policy_url:
        host += "\n" + _POLICY.format(url=application.privacy_policy_url)
    fields = [
        Field("What I store", _STORED),
        Field("Your chat", _CHAT),
        Field("For how long", _KEPT),
        Field("Who runs this bot", host),
    ]
    buttons = [
        Button("Send me my data", to("privacy.send")),
        Button("Delete my data…", to("privacy.ask"), DANGER),
    ]
    await call.reply.private(Screen(_INTRODUCTION, Card("Privacy", fields=fields), rows=[buttons]))


@routes.handler("privacy.send")
async def send(call: Call) -> None:
    await call.reply.acknowledge()
    write = partial(packed, "my-tableside-data", room=files.room(call))
    try:
        async with large_job(call, "I am collecting your data.", call.address.verb) as job:
            data = PersonalData(call.engine, call.actor.user_id, partial(caller_view, call), job.progress)
            try:
                file = await data.written(write)
            except TooLarge:
                data.with_games = False
                file = await data.written(write)
    except TooLarge:
        await call.reply.private(Screen(_ASK_THE_HOST.format(user_id=call.actor.user_id)))
        return
    await call.reply.private(Screen(_summary(data), downloads=[Download(*file)]))


@routes.handler("privacy.ask")
async def ask(call: Call) -> None:
    buttons = [Button("Delete it all", to("privacy.delete"), DANGER), cancel("Keep it")]
    games = [
        (_JOINT if g.joint_writing else _SEPARATE).format(game=g.name) for g in call.engine.games.values()
    ]
    await call.reply.private(Screen("\n".join([_QUESTION, *games, _THE_REST]), rows=[buttons]))


@routes.handler("privacy.delete")
async def delete(call: Call) -> None:
    database = call.engine.database
    try:
        async with large_job(call, "I am deleting your data.", call.address.verb) as job:
            erasure, stale = await erase(call.services, call.actor, job.progress)
    except (StorageError, Conflict) as error:
        log.warning("A deletion stopped part of the way: %s", error)
        raise Refusal(_STOPPED) from None
    done = _DELETED.format(games=count(erasure.games, "game"), rolls=count(erasure.free_rolls, "free roll"))
    clean = await database.vacuumed(VACUUM_TIMEOUT)
    lines = [f"{done} {_NOTHING_HELD if clean else _TRACES_LEFT}"]
    lines.append(_OUT_OF_REACH if database.is_sqlite else _OUT_OF_REACH_ON_POSTGRES)
    if stale:
        lines.append(_STILL_SHOWN.format(channels=listed(f"<#{panel.channel_id}>" for panel in stale)))
    await call.reply.view(Screen("\n".join(lines)))


def _summary(data: PersonalData) -> str:
    lines = [_SENT.format(games=count(data.games, "game"), rolls=count(data.free_rolls, "free roll"))]
    if not data.with_games:
        lines.append(_ONLY_OWN)
    if data.is_cut_short:
        lines.append(f"{_SOME_CUT_SHORT} {CUT_SHORT}")
    if data.damaged:
        lines.append(_SOME_DAMAGED.format(games=count(len(data.damaged), "game")))
    return "\n".join(lines)
