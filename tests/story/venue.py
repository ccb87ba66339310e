"""One server on the stand-in, whose bot can be stopped, and what its people can get out of that bot."""

import asyncio
import html
import re
import time

from bot.app import create_bot
from bot.engine.table import Actor, Sitter
from bot.games.breaking_the_ice.rules import RULES as ROMANCE
from bot.games.breaking_the_ice.stages import Opening
from testkit.databases import bytes_on_disk
from testkit.romance import game_at
from testkit.standin.ids import snowflake
from testkit.standin.world import DM, Channel
from tests.support.adventure import create


class Venue:
    """Ada, Ben and Cleo play, and Dev watches."""

    def __init__(self, standin, settings):
        self.standin, self.settings = standin, settings
        self.guild = standin.guild()
        self.channel = self.guild.channel()
        self.ada, self.ben, self.cleo, self.dev = (
            standin.player(name, self.channel) for name in ("Ada", "Ben", "Cleo", "Dev")
        )
        self._passer_by = standin.player("Eve", self.guild.channel("lobby"))
        self._dms = {}

    async def start(self):
        self.bot = await self.standin.attach(create_bot(self.settings))
        self.engine = self.bot.services.engine
        return self

    async def restart(self):
        await self.standin.detach()
        await self.start()

    async def heard(self):
        """Waits until the bot has had all that the gateway has sent, which comes in order."""
        await self._passer_by.slash("odds", action_die=6, approach_die=6)

    async def keep_up(self):
        """What the bot does by itself every few minutes."""
        await self.heard()
        await self.readings_done()
        await self.bot.get_cog("KeepingUp").tick()
        await self.readings_done()

    async def readings_done(self):
        await asyncio.sleep(0)  # The listener that starts one at an ending runs in a task of its own.
        await asyncio.gather(*self.bot.get_cog("KeepingUp")._readings.values())

    def move_to(self, channel):
        self.channel = channel
        for person in (self.ada, self.ben, self.cleo, self.dev):
            person.channel = channel

    async def begin_adventure(self):
        """Ada narrates, Ben plays Wren and Cleo plays Osk. Ada and Ben say yes."""
        await self.ada.slash("adventure start", title="The Bell under Marrowmere")
        await create(self.ben, "Wren", 10, 8)
        await create(self.cleo, "Osk", 6, 6)
        await agree(self.ada, self.ben)

    async def begin_romance(self):
        """Ada's Mara has rolled Attraction, and Ben guides. Nobody has answered."""
        now, id_ = int(time.time()), snowflake()
        actor = Actor(self.ada.id, "Ada", self.channel.id, now, interaction_id=id_, guild_id=self.guild.id)
        sitters = [Sitter(person.id, person.name, now) for person in (self.ada, self.ben)]
        await self.engine.open(id_, ROMANCE, actor, sitters, game_at(Opening()))
        await self.dev.slash("date next")
        await self.ben.press("Ada opens")
        await self.ada.press("Roll Attraction")

    async def end(self):
        await self.ada.slash("table end")
        await self.ada.press("End the game")

    async def carry_over(self, importer):
        """Exports the game, and imports it in a new channel, where everyone goes."""
        file = await export_file(importer)
        self.move_to(self.guild.channel())
        return await importer.slash("table import", file=file)

    async def import_here(self):
        """Ada exports the game, ends it, and imports it in the same channel."""
        file = await export_file(self.ada)
        await self.end()
        await self.readings_done()
        await self.ada.slash("table import", file=file)

    def in_dm(self, person):
        if person.id not in self._dms:
            self._dms[person.id] = Channel(self.standin, DM, "dm", people=[person])
        return person.at(self._dms[person.id])

    async def from_list(self, person, what, number=1):
        """From a DM."""
        afar = self.in_dm(person)
        await afar.slash("table list")
        return await afar.press(f"{number}. {what}")

    async def data_of(self, person):
        afar = self.in_dm(person)
        await afar.slash("privacy")
        return words_in(await afar.press("Send me my data"))

    async def table(self):
        return await self.engine.at(self.channel.id)

    async def stored(self, table=None):
        """The words of the story, read with no word to Discord."""
        passages = await self.engine.archive.between((table or await self.table()).id, left_out=False)
        return [passage.text for passage in sorted(passages, key=lambda passage: passage.position)]

    async def in_files(self, *texts):
        await self.engine.database.vacuumed()
        everything = bytes_on_disk(self.engine.database.url)
        return [text for text in texts if text.encode() in everything]

    def history_requests(self):
        return [r for r in self.standin.requests if (r.method, r.path) == ("GET", self._history_path)]

    def hold_history(self):
        return self.standin.hold(f"GET {self._history_path}")

    @property
    def _history_path(self):
        return f"/channels/{self.channel.id}/messages"


async def agree(*people):
    for person in people:
        await person.slash("table story", keep=True)


async def said(person, text, **more):
    """The message that /say posts."""
    return next(m for m in (await person.slash("say", text=text, **more)).messages if not m.only_for)


async def erase(person):
    await person.slash("privacy")
    await person.press("Delete my data")
    return await person.press("Delete it all")


async def open_own(person, text):
    """From My passages."""
    await person.slash("table story")
    await person.press("My passages")
    return await person.press(text)


async def take_back(person, text):
    await open_own(person, text)
    await person.press("Take it back")
    return await person.press("Delete it")


def files_of(messages):
    return {name: data for message in messages for name, data in message.files.items()}


def words_in(seen):
    """The text of the page or the export that came, or nothing."""
    files = files_of(seen.messages)
    pages = (re.sub(r"<[^>]+>", "", data.decode()) for name, data in files.items() if name.endswith(".html"))
    exports = (data.decode() for name, data in files.items() if name.endswith(".json"))
    return "".join([*map(html.unescape, pages), *exports])


async def book(person):
    return words_in(await person.slash("table keepsake"))


async def export_file(person):
    [file] = files_of((await person.slash("table export")).messages).items()
    return file


async def all_they_get(person):
    """By the command's name."""
    files = {name: words_in(await person.slash(f"table {name}")) for name in ("keepsake", "export")}
    return files | {name: (await person.slash(f"table {name}")).text for name in ("recap", "log")}


async def where_told(text, *people):
    """The commands that give `text` to any of them."""
    return {name for person in people for name, got in (await all_they_get(person)).items() if text in got}
