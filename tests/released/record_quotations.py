"""Records a romance in which moves quote posts, as they did in releases 1.0.0 and 1.1.0.

It runs only in a checkout of one of those two, as `pytest record_quotations.py` from its `tests` folder.
"""

import json
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).parent / "quotations"
IS_FIRST = not (Path(__file__).parents[1] / "testkit").exists()


async def test_record(club, tmp_path):
    ada, ben = club.ada, club.ben

    async def menu(player, name, message):
        await player.member.context_menu(club.channel, name, message)

    if not IS_FIRST:
        import_module("tests.cogs.story.writing").switch_message_content(club, on=True)
    async for stage in import_module("tests.support.romance" if IS_FIRST else "testkit.romance").whole_game(
        club
    ):
        if stage == "turn":
            break
    club.will_roll(*[1] * 20)
    await ada.press("Roll Attraction")
    twice = await ada.say("Mara brings *warm bread* down to the quay.")
    await menu(ben, "Award Bonus die", twice)
    edited = await ada.say("She names each light along the coast by its rhythm, badly.")
    await menu(ben, "Award Bonus die", edited)
    await ada.member.edit(edited, "She names each light along the coast by its rhythm.")
    if not IS_FIRST:
        await menu(ben, "Award Bonus die", left_out := await ada.say("She sneezes into the loaf."))
        await menu(ada, "Edit the story", left_out)
        await ada.press("Leave it out")
        await ada.slash("table story", keep=True)
    await menu(ben, "Award Re-Roll", twice)
    await ada.press("Stop")
    await ben.press("Next Turn")
    if IS_FIRST:
        await ben.press("Roll Attraction")
    await menu(ada, "Award Bonus die", await ben.say("Jon cuts the engine so that she can hear the seals."))
    await menu(ada, "Keep this moment", await ben.say("He keeps the ticket stub."))
    await (await ben.press("Ben: Ask")).fill(also=["conflict"], note="He holds the door.")
    await ada.press("Grant")
    assert (await club.table()).state.stage.number == 2

    FOLDER.mkdir()
    (file,) = (await ada.slash("table export")).messages[0].attachments
    (FOLDER / "export.json").write_bytes(await file.read())
    users = {ada.id: "Ada", ben.id: "Ben"}
    posts = [
        {"id": m.id, "by": users[m.author.id], "text": m.content, "edited": m.id == edited.id}
        for m in club.channel.history()
        if m.author.id in users
    ]
    index = {
        "guild": club.guild.id,
        "users": {name: id_ for id_, name in users.items()},
        "channels": [{"id": club.channel.id, "posts": posts}],
    }
    (FOLDER / "channels.json").write_text(json.dumps(index, indent=1) + "\n")
    with closing(sqlite3.connect(tmp_path / "tableside.db")) as database:
        database.execute("VACUUM INTO ?", (str(FOLDER / "tableside.sqlite"),))
