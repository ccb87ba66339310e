"""Records what this release stores: a database and exports, with games at every stage.

Run it once for each release that changes a format, as `pytest tests/released/record.py`. It writes a folder
named for the version, and will not overwrite one: what a release wrote is never edited.
"""

import json
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from bot.engine.dice import keyed_face
from testkit import by_post
from testkit.romance import whole_game
from tests.cogs.story.writing import agree, menu, proxy, switch_message_content
from tests.support.adventure import create, create_npcs, picked, portrait, prepare, write_note

FOLDER = Path(__file__).parent / version("tableside")


async def adventure(club):
    ada, ben, cleo = club.ada, club.ben, club.cleo
    await ada.slash("adventure start", title="The Salt Road")
    await create(ben, "Mira", 10, 8, looks="A green cloak")
    await create(cleo, "Oskar", 6, 6)
    await create_npcs(ada, "Goblin", 2, 6, 8)
    await ben.press("Lines and Veils")
    await (await ben.press("Add a Line")).fill(lines="Spiders", veils="Torture")
    await ada.slash("act", type="force", character="Goblin 1", hidden=True)
    yield "free play"
    await ada.slash("harm", character="Mira", cause="A thorn")
    yield "a mark is owed"
    await ben.press("3 ·")
    await ben.slash("contest start", characters="Oskar", stakes="The last horse")
    yield "contest"
    club.will_roll(4, 1, 5, 1, 7, 7, 5, 8, 5, 8, 1, 2)
    await ben.press("Force")
    await cleo.press("Force")
    yield "tie"
    await ada.press("let it stand")
    await ada.slash("round start")
    await (await ben.press("Finesse")).fill(intent="Vault the cart")
    await (await ada.press("Force")).fill(intent="Ambush")
    form = await ada.press("Deal harm")
    await form.fill(line=picked(form, "line", "Mira"), who=picked(form, "who", "Goblin 1"), number="2")
    yield "round"
    await (await cleo.press("Force")).fill()
    await ada.slash("round resolve")
    await ada.press("Post one action")
    yield "telling"


async def campaign(club):
    ada, ben, cleo = club.ada, club.ben, club.cleo
    await ada.slash("adventure start", title="The Bell under Marrowmere")
    await prepare(ada, "Wight\nCold hands")
    await prepare(ada, "Kraken")
    await write_note(ada, "The Wight is Mira's brother", about="Wight")
    await create(ben, "Mira", 10, 8)
    await create(cleo, "Oskar", 6, 6)
    await ben.slash("character portrait", image=portrait())
    await agree(ada, ben)
    await cleo.slash("table story", keep=False)
    await ada.slash("table options")
    await (await ada.press("Change…")).fill(rollable_first="on")
    form = await ada.slash("adventure scene")
    await form.fill(title="The barrow", opening="Frost.", entering=picked(form, "entering", "Wight"))
    await ben.say("Mira lifts the lantern. *Something* lifts one back.")
    await proxy(club, "Mira", "“Who is there?”")
    await menu(ben, "Keep this moment", await ada.say("Under the ice, a bell turns over."))
    await menu(ben, "Edit the story", await ben.say("She sneezes."))
    await ben.press("Leave it out")
    await ada.slash("say", text="Go home, sister.", character="Wight")
    await ben.slash("act", type="finesse", hidden=True, intent="Pocket the key")
    await ada.press("Other moves")
    await ada.press("Away, or back")
    await ada.press("Cleo is away")
    yield "with secrets and a story"


async def romance_by_post(club):
    await by_post.set_up(club, pasted=True)
    active, guide = await by_post.play_turn(club)
    await active.slash("table options")
    await (await active.press("Change…")).fill(for_attraction="2")
    await guide.press("Agree")
    await active.press("Next Turn")
    await (await guide.press(f"{guide.name}: Ask")).fill(bonus="2", note="He holds the door")
    yield "an ask is waiting"


async def ended_adventure(club):
    await club.ada.slash("adventure start")
    await create(club.ben, "Mira", 10, 8)
    await club.ben.slash("act", type="finesse", intent="Leap")
    await club.ada.slash("table end")
    await club.ada.press("End the game")
    yield "ended with real dice"


async def paused_with_a_proposal(club):
    await club.ada.slash("date start", partner=club.ben)
    await club.ben.press("Accept")
    await (await club.ada.slash("date next")).fill(genre="Noir")
    yield "proposal"
    await club.ben.press("Pause")
    yield "paused"


async def no_table(club):
    await club.ada.slash("roll", dice="5d6 # luck")
    yield "free roll"
    await club.ada.slash("date start", partner=club.ben)
    yield "invitation"


async def romance(club):
    async for stage in whole_game(club):
        yield stage
    yield "closed"


async def test_record(club, tmp_path):
    FOLDER.mkdir()
    switch_message_content(club, on=True)
    channels = []
    games = (romance, romance_by_post, adventure, campaign, ended_adventure, paused_with_a_proposal)
    for script in (*games, no_table):
        for stop in range(100):
            if not (stage := await _play(club, script, stop)):
                break
            channels.append(await _seen(club, f"{script.__name__}-{stage}".replace(" ", "-")))
    users = {player.name: player.id for player in (club.ada, club.ben, club.cleo)}
    index = {"guild": club.guild.id, "users": users, "channels": channels}
    (FOLDER / "channels.json").write_text(json.dumps(index, indent=1, ensure_ascii=False) + "\n")
    with closing(sqlite3.connect(tmp_path / "tableside.db")) as database:
        database.execute("VACUUM INTO ?", (str(FOLDER / "tableside.sqlite"),))


async def _play(club, script, stop):
    """Plays `script` in a new channel as far as its stage number `stop`, and names that stage."""
    club.channel = club.guild.create_text_channel("games")
    club.ada, club.ben, club.cleo = (player.at(club.channel) for player in (club.ada, club.ben, club.cleo))
    club._dice, club.engine.faces = None, keyed_face
    async for stage in script(club):
        if not stop:
            return stage
        stop -= 1
    return None


async def _seen(club, name):
    if await club.table():
        (file,) = (await club.ada.slash("table export")).messages[0].attachments
        (FOLDER / f"{name}.json").write_bytes(await file.read())
    return {"name": name, "id": club.channel.id}
