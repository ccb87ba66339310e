import shutil

import pytest

from bot.app import create_bot
from tests.released.test_released import RELEASES, Release


@pytest.mark.parametrize(
    ("name", "first_of_play"), [("romance-closed", 25), ("ended_adventure-ended-with-real-dice", 2)]
)
async def test_a_game_finished_under_the_first_release_gets_its_whole_story(
    standin, settings, tmp_path, name, first_of_play
):
    shutil.copy(RELEASES[0] / "tableside.sqlite", tmp_path / "tableside.db")
    release = Release(RELEASES[0], standin)
    engine = (await standin.attach(create_bot(settings))).services.engine
    ada, ben, _ = release.at(next(seen for seen in release.seen if seen["name"] == name))
    table, written = await engine.at(ada.channel.id), {}
    for version, id_ in release.rows(f"SELECT version, interaction_id FROM log WHERE table_id = {table.id}"):
        written[version] = f"This was written after move {version}."
        message = (ada, ben)[version % 2].say(written[version])
        message.id, ada.channel.messages[id_ + 1] = id_ + 1, ada.channel.messages.pop(message.id)

    for player in (ada, ben):
        await player.slash("table story", keep=True)
    kept = [p.text async for batch in engine.archive.passages(table.id) for p in batch if not p.in_move]
    assert kept == [written[version] for version in range(first_of_play, table.version)]
    [page] = [
        data.decode()
        for message in (await ben.slash("table keepsake")).messages
        for filename, data in message.files.items()
        if filename.endswith(".html")
    ]
    assert sorted((text for text in written.values() if text in page), key=page.index) == kept
