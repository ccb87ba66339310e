"""Whole games, written as people write them. Each book has exactly the right passages, once and in order."""

from testkit.romance import whole_game
from tests.cogs.story.writing import book_of, in_files, menu, proxy, stored, told
from tests.support.adventure import create, create_npcs


class Script:
    """Notes, as each post is made, whether it belongs in the book."""

    def __init__(self):
        self.story, self.noise = [], []

    def kept(self, text):
        self.story.append(text)
        return text

    def dropped(self, text):
        self.noise.append(text)
        return text

    async def check(self, club, reader):
        seen, book = await book_of(reader)
        assert told(book, self.story + self.noise) == self.story
        assert await in_files(club, *self.noise) == []
        return seen


async def test_a_romance(club):
    ada, ben, script = club.ada, club.ben, Script()
    kept, dropped = script.kept, script.dropped
    async for stage in whole_game(club):
        if stage == "tone":
            await ada.press("Keep my posts")
            await ben.press("Keep my posts")
            await ada.say(dropped("I was thinking of something rainy, with boats. Is that too sad?"))
        elif stage == "turn":
            first = kept("The last ferry is late, and Mara has been on the quay since the ovens went cold.")
            second = kept("She has told herself twice that she is only here for the air.")
            await ada.say(f"{first}\n\n*{second}* (({dropped('is this too much?')}))")
            await club.cleo.say(dropped("Oh, I love this game. Do not mind me."))
            slip = await ben.say(dropped("Jon throws the rope short, and it slaps into the watter."))
            await ben.member.edit(slip, kept("Jon throws the rope short, and it slaps into the harbour."))
            await ben.say(f"// {dropped('kettle is on, two minutes')}")
            await ada.member.delete(await ada.say(dropped("She pushes him in after it.")))
            await ada.member.delete(await ada.say(dropped("m: typed for the proxy")))
            copy = await proxy(
                club, "Mara", kept("“Eleven years on this boat?” she asks. “Twelve,” he says.")
            )
            await menu(ben, "Keep this moment", copy)
            kept("Mara brings warm bread.")  # The game's own script posts this next.
        elif stage == "between_turns":
            await ben.say(kept("They eat it on the bollards, and neither of them mentions Lisbon."))
            await ben.slash("table pause")
            await ada.say(dropped("Are you all right? We can stop here for tonight."))
            await club.restart()
            await ben.slash("table pause")
            await ben.slash("say", text=kept("“I have never once missed the boat,” says Jon, missing it."))
        elif stage == "doubts":
            await ada.say(kept("The letter from Lisbon has been behind the flour tin for nine days."))
        elif stage == "ending":
            await ben.say(kept("In spring he learns to say “two tickets” in Portuguese, badly."))
    await ada.say(dropped("That was lovely. Same time next week?"))
    assert len(await stored(club)) == len(script.story) - 1, "the ending gathers by itself"
    await script.check(club, ben)
    _, onlookers = await book_of(club.cleo)
    assert told(onlookers, script.story) == []


async def test_an_adventure(club):
    ada, ben, cleo, script = club.ada, club.ben, club.cleo, Script()
    kept, dropped = script.kept, script.dropped
    await ada.slash("adventure start", title="The Bell under Marrowmere")
    await ada.press("Keep my posts")
    await ada.say(kept("Marrowmere was drowned for a reservoir, with its bell still hung."))
    await ben.say(dropped("Can I be someone who cannot swim?"))
    for player, name in ((ben, "Wren"), (cleo, "Osk")):
        await create(player, name, 10, 8)
        await player.press("Keep my posts")
    await create_npcs(ada, "Eel-man", 1, 12, 6)
    slip = await ada.say(dropped("The mere has dropped four feet, and the stepple is showing."))
    await ada.member.edit(slip, kept("The mere has dropped four feet, and the steeple is showing."))
    await cleo.say(dropped("Osk takes off his sandals and weeps for the drowned parish."))
    await proxy(club, "Osk", dropped("“I was christened down there,” he says."))
    await proxy(club, "Wren 🗝", kept("“Then you know the way in,” says Wren, already on the chain."))
    await club.player("Dev").say(dropped("Is there room for one more next week?"))
    await ben.slash("act", type="finesse", intent="cross the weir")
    await ada.say(f"{kept('The chain holds. Something under it lets go.')}\nOOC: {dropped('nice roll')}")
    await ben.member.delete(await ben.say(dropped("Wren does a backflip.")))
    await cleo.slash("table pause")
    await ben.say(dropped("Shall we leave the drowning off screen?"))
    await club.restart()
    await cleo.slash("table pause")
    await ada.slash("say", text=kept("“You are late for the service,” it says."), character="Eel-man")
    assert told((await book_of(ada))[1], script.noise[2:4]) == script.noise[2:4]
    await cleo.slash("table story", keep=False)
    await ben.say(kept("Wren cuts the bell rope, and for the first time in a century the mere is quiet."))
    await ada.slash("table end")
    await ada.press("End the game")
    seen = await script.check(club, ben)
    assert "have not said yes in `/table story`: **Cleo**" in seen
