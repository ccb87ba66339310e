"""Each test goes through many lines, because a simulated Discord takes a while to start."""

import pytest

from bot.practice import commands
from bot.practice.guild import Mistake
from bot.practice.suggestions import suggest

FILE = ("game.json", b"{}")


async def test_a_command_typed_whole_is_read_as_it_was_meant(guild, ada):
    ben = guild.players["Ben"]
    for text, expected in {
        "/roll": ("roll", {}),
        "/roll 5": ("roll", {"dice": "5"}),
        "/ROLL  2d6 + 1 Hidden:TRUE": ("roll", {"dice": "2d6 + 1", "hidden": True}),
        "/roll label: at 9:30, a label: this dice: d20": (
            "roll",
            {"dice": "d20", "label": "at 9:30, a label: this"},
        ),
        "/date start Ben": ("date start", {"partner": ben}),
        "/date  start @ben in a private thread": ("date start", {"partner": ben, "where": "private"}),
        "/date start where: thread": ("date start", {"where": "thread"}),
        "/act force intent: lift the gate": ("act", {"type": "force", "intent": "lift the gate"}),
        "/act Force lift\nthe gate": ("act", {"type": "force", "intent": "lift\nthe gate"}),
    }.items():
        assert await commands.read(ada, text, None) == expected
    assert await commands.read(ada, "/table import", FILE) == ("table import", {"file": FILE})


async def test_prose_may_hold_an_options_name_and_an_option_may_still_follow_prose(ada):
    await ada.type("/adventure start")
    await ada.type("/character create", {"Name": "Toll troll", "Action die": "d6", "Approach die": "d12"})
    for start, key, prose, more in [
        ("/say", "text", "He is an odd character: tall and thin", ""),
        ("/say", "text", "Two characters: a troll and a mule. The text: smudged.", ""),
        ("/say", "text", "What a character: Toll troll never pays. One character:", ""),
        ("/say", "text", "An odd character: he never pays.", "character: toll troll"),
        ("/say text:", "text", "Who goes there?", "character: Nobody"),
        ("/act force", "intent", "One intent: to win, type: by any means", "hidden: true"),
        ("/act force intent:", "intent", "Shove him aside: he is in the way", ""),
        ("/roll 5 label:", "label", "loaded dice: what stays hidden: a door", ""),
    ]:
        _, options = await commands.read(ada, f"{start} {prose} {more}".strip(), None)
        assert options[key] == prose
        assert not more or more.partition(":")[0] in options
    assert any("Toll troll" in each.text for each in (await suggest(ada, "/say Halt! character: "))[1])


async def test_a_wrong_command_is_explained_and_nothing_is_posted(ada):
    for text, explanation in {
        "/": "Type / to see them all",
        "/rol 5": r"Did you mean /roll\?",
        "/date": "/date start",
        "/date strat Ben": r"Did you mean /date start\?",
        "/date start Bob": "takes Ada, Ben or Cleo, not “Bob”",
        "/roll 5 lable: luck": "Did you mean “label”",
        "/roll 5 hidden: perhaps": "takes True or False",
        "/act force stab him hidden: yes": "takes True or False",
        "/act force intnet: stab him": "Did you mean “intent”",
        "/table pause now": "no option left for “now”",
        "/adventure narrator": "needs its “member” option",
        "/table import": "needs a file",
        "/harm number: two": "“number” takes",
        "/roll label: " + "x" * 6001: "this is 6,001",
        "x" * 2001: "at most 2,000 characters",
    }.items():
        with pytest.raises(Mistake, match=explanation):
            await ada.type(text)
    with pytest.raises(Mistake, match="takes no file"):
        await commands.read(ada, "/roll", FILE)
    assert ada.messages() == []

    await ada.type("// back in five, @ben")
    assert ada.messages()[0].content == f"// back in five, {ada.guild.players['Ben'].mention}"


async def test_the_box_suggests_commands_then_options_then_what_the_bot_autocompletes(ada):
    async def offered(text):
        return {suggestion.text: suggestion.hint for suggestion in (await suggest(ada, text))[1]}

    assert len(await offered("/")) == len(ada.player.available_commands(ada.channel))
    assert (await offered("/ro"))["/roll "].startswith("Roll any dice")
    assert list(await offered("/roll 5 ")) == ["/roll 5 label: ", "/roll 5 hidden: "]
    assert list(await offered("/roll 5 hi")) == ["/roll 5 hidden: "]
    assert list(await offered("/date start b")) == ["/date start Ben "]
    assert "/date start Ben where: Here " in await offered("/date start Ben where:")

    await ada.type("/adventure start")
    await ada.type("/character create", {"Name": "Toll troll", "Action die": "d6", "Approach die": "d12"})
    [completed] = await offered("/character sheet character: tol")
    await ada.type(completed)
    assert "Toll troll" in ada.messages()[-1].content
