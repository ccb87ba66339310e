"""From the invitation to the ending, with nothing but `/date next` and the buttons."""

from testkit.romance import whole_game


async def test_two_players_reach_the_ending_and_the_channel_reads_as_their_story(club):
    async for _ in whole_game(club):
        pass
    table, story = await club.table(), club.transcript()
    assert table.ended
    assert (table.state.sheet.attraction, table.state.sheet.compatibilities) == (3, ("Both hate goodbyes",))
    told = [
        "Romantic comedy",
        "sea green",
        "Night baker",
        "A ferry town",
        "## Date 1",
        "Turn 1: 4 Successes. A Compatibility: **Both hate goodbyes**",
        "A setback for **Mara**",
        "After Date 1",
        "## Date 2",
        "Lisbon",
        "## Date 3",
        "Final Levels",
        "The end.",
        "On the ferry",
    ]
    places = [story.index(words) for words in told]
    assert places == sorted(places)
    assert [message.id for message in club.public() if message.components] == [table.panel_id]


async def test_the_game_outlives_a_restart_at_every_stage(club):
    stages = set()
    async for stage in whole_game(club):
        stages.add(stage)
        await club.restart()
    assert (await club.table()).ended
    assert len(stages) == 15
    assert "a form is open" in stages
