"""Deeds in any order, against a model: nothing is lost, told twice or given to the wrong reader.

`make soak` sets STORY_SEEDS.
"""

import os
from random import Random

import pytest

from tests.story.model import TOLD, UNTOLD, Model
from tests.story.venue import erase, said, words_in

SEEDS = int(os.environ.get("STORY_SEEDS", "4"))
STEPS = 70
WEIGHTS = {
    "post": 22,
    "say": 3,
    "narrate": 3,
    "edit": 5,
    "delete": 5,
    "clear_out": 3,
    "award": 5,
    "keep": 3,
    "leave_out": 2,
    "yes": 7,
    "no": 3,
    "erase": 1,
    "ban": 1,
    "restart": 3,
    "carry_over": 1,
    "keep_up": 8,
    "check": 4,
}


class Play:
    """Each deed is done to the bot and to the model. Ada stays to the end, so that someone can read."""

    def __init__(self, venue, chance, *, is_romance):
        self.venue, self.chance, self.is_romance, self.model = venue, chance, is_romance, Model()
        self.players = [venue.ada, venue.ben] if is_romance else [venue.ada, venue.ben, venue.cleo]
        self.banned, self.is_running, self.is_imported, self.deeds = [], True, False, []

    async def step(self, *among):
        names = among or list(WEIGHTS)
        [name] = self.chance.choices(names, [WEIGHTS[name] for name in names])
        person = self.chance.choice(self.players)
        self.deeds.append(f"{person.name} {name} at {len(self.model.written)}")
        await getattr(self, name)(person)

    async def post(self, person):
        self.model.post(person.name, person.say(self.model.wording()))

    async def say(self, person):
        words = self.model.wording()
        self.model.give(person.name, words, await said(person, words))

    async def narrate(self, person):
        if not self.is_romance:
            person, form = self.venue.ada, await self.venue.ada.slash("adventure scene")
            await form.fill(title="On", opening=(words := self.model.wording()))
        elif turn := await self._turn():
            person, form = turn[0], await turn[0].press(f"{turn[0].name}: Ask")
            await form.fill(bonus="1", note=(words := self.model.wording()))
            await turn[1].press("Give them")
        else:
            return
        self.model.give(person.name, words)

    async def edit(self, person):
        if piece := self._one_of(person):
            piece.wordings.append(self.model.wording())
            piece.message.edit(piece.wordings[-1])

    async def delete(self, person):
        if piece := self._one_of(person):
            piece.message.delete()
            self.model.delete(piece, heard=self.is_running)

    async def clear_out(self, _):
        every = self.venue.channel.history()
        cut = self.chance.randint(0, len(every))
        ways = [
            (every, True),
            (every, False),
            (every[::-1], False),
            (every[:cut], False),
            (every[:cut], True),
        ]
        if self.is_running and cut < len(every) - 1:
            ways.append((every[cut : cut + 100], True))
        going, in_bulk = self.chance.choice(ways)
        self.venue.channel.purge(going, in_bulk=in_bulk)
        self.model.clear_out(going)

    async def award(self, _):
        if self.is_romance and (turn := await self._turn()) and (piece := self._one_of(turn[0])):
            assert (await turn[1].message_menu("Award Bonus die", piece.message)).public

    async def keep(self, person):
        if piece := self._one_of(writer := self.chance.choice(self.players)):
            await person.message_menu("Keep this moment", piece.message)
            if person is writer or not (piece.left_out or self.model.answers.get(writer.name) is False):
                piece.times, piece.left_out = TOLD, False

    async def leave_out(self, person):
        if (piece := self._one_of(person)) and not piece.left_out:
            await person.message_menu("Edit the story", piece.message)
            assert "left out" in await person.press("Leave it out")
            piece.times, piece.left_out = UNTOLD, True

    async def yes(self, person):
        await person.slash("table story", keep=True)
        self.model.answer(person.name, keep=True)

    async def no(self, person):
        if "Nothing has changed yet" in await person.slash("table story", keep=False):
            await person.press("Delete them")
        self.model.answer(person.name, keep=False)

    async def erase(self, person):
        if person is not self.venue.ada and not self.is_romance:
            await erase(person)
            self.players.remove(person)
            self.model.erase(person.name)
            theirs = [words for p in self.model.pieces if p.writer == person.name for words in p.wordings]
            assert await self.venue.in_files(*theirs) == []

    async def ban(self, person):
        if person is not self.venue.ada:
            self.venue.guild.ban(person)
            self.players.remove(person)
            self.banned.append(person)
            self.model.banned[person.name] = len(self.model.written)

    async def restart(self, _):
        await self.venue.heard()
        await self.venue.standin.detach()
        self.is_running = False
        for piece in self.model.pieces:
            piece.deletion = piece.deletion and "unheard"
        for _ in range(self.chance.randint(0, 3)):
            await self.step("post", "edit", "delete", "clear_out")
        await self.venue.start()
        await self.venue.heard()
        await self.venue.readings_done()  # Or a deed that meets one is refused, and asks to be done again.
        self.is_running = True

    async def carry_over(self, _):
        await self.venue.carry_over(self.venue.ada)
        self.model.read(whole=True)
        self.model.move_house()
        self.is_imported = True
        for person in self.players[1:]:
            await person.slash("table seat")
            await person.press(f"Take {person.name}'s seat")
            await self.venue.ada.press("Agree")

    async def keep_up(self, _):
        await self.venue.keep_up()
        self.model.read(whole=False)

    async def check(self, person):
        await self.venue.heard()
        await person.slash("table keepsake")
        self.model.read(whole=True)
        for reader, name in ((person, person.name), (self.venue.dev, None)):
            for command in ("keepsake", "export", "recap", "log"):
                seen, is_file = await reader.slash(f"table {command}"), command in ("keepsake", "export")
                self._hold(words_in(seen) or seen.text, name, command, is_whole=bool(name) and is_file)
        for reader in self.banned:
            afar = self.venue.in_dm(reader)
            [listed] = (await afar.slash("table list")).messages
            for label in [c[0] for c in listed.controls() if c[0].endswith(("Keepsake", "Export"))]:
                text = words_in(await afar.press(label, listed))
                assert text
                # The game that an import left behind has its own answers, which the model has forgotten.
                faults = self.model.faults(text, reader.name, is_whole=False)
                self._require([f for f in faults if "this reader" in f or not self.is_imported], label)

    def _hold(self, text, reader, command, *, is_whole):
        self._require(list(self.model.faults(text, reader, is_whole=is_whole)), f"{reader}'s {command}")

    def _require(self, faults, where):
        assert not faults, "\n".join([f"In {where}:", *faults, "After: " + ", ".join(self.deeds)])

    def _one_of(self, person):
        posts = [piece for piece in self.model.in_channel(person.name) if piece.is_post]
        return self.chance.choice(posts) if posts else None

    async def _turn(self):
        """The Active player and the Guide, with a Bonus die left to give and the panel in sight."""
        if len(self.players) < 2:
            return None
        await self.venue.dev.slash("date next")
        stage = (await self.venue.table()).state.stage
        if stage.kind != "turn":
            return None
        if len(stage.bonus) == 3 or stage.successes >= 3:
            active, guide = self.players[stage.active], self.players[stage.guide]
            await active.press("Raise Attraction" if stage.successes >= 3 else "End the Turn")
            if stage.number >= 4:
                return None
            await guide.press("Next Turn")
            return await self._turn()
        return self.players[stage.active], self.players[stage.guide]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", ["adventure", "romance"])
async def test_the_story_holds(venue, game, seed):
    play = Play(venue, Random(f"{game} {seed}"), is_romance=game == "romance")
    await (venue.begin_romance() if play.is_romance else venue.begin_adventure())
    play.model.answers |= {} if play.is_romance else {"Ada": True, "Ben": True}
    for _ in range(STEPS):
        await play.step()
    await play.step("check")
