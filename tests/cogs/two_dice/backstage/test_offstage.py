from tests.support.adventure import create, create_npcs, picked, prepare, suggested, write_note
from tests.support.club import form_controls


async def labels(club):
    return [character.label for character in (await club.table()).state.characters]


async def test_an_npc_is_prepared_from_the_form_with_no_trace_and_sits_out_a_plain_round(party):
    before = party.transcript()
    made = await create(party.ada, "Wight\nCold hands", 10, 12, part="offstage")
    assert "nobody was told: **Wight**" in made.private
    await (await party.ada.slash("character edit", character="wight")).fill(looks="Colder hands")
    assert party.transcript() == before
    assert "Wight is offstage" in (await party.ada.slash("harm", character="Wight")).private
    assert "Wight" not in (await party.ada.slash("round start")).public
    form = await party.ada.other_move("Join the Round")
    joined = await form.fill(entering=picked(form, "entering", "Wight"))
    assert "Enter **Wight**: d10/d12.\n> Colder hands\n**Wight** joined the Round." in joined.public


async def test_a_group_comes_on_singly_or_whole_and_its_numbers_betray_no_reserve(party):
    await prepare(party.ada, "Goblin", 3)
    assert "Enter **Goblin 3**" in (await party.ada.choose("Goblin 2")).public
    rest = await party.ada.choose("Goblin (all)")
    assert "Enter **Goblin 4–5**" in rest.public
    assert "Nobody is offstage" in rest.private


async def test_a_bare_name_means_those_in_play_and_naming_a_prepared_npc_for_a_round_brings_them_on(party):
    await prepare(party.ada, "Goblin", 2)
    await prepare(party.ada, "Wight")
    await party.ada.slash("round start", characters="Goblin, Wight")
    assert await labels(party) == ["Mira", "Oskar", "Goblin 1", "Goblin 2", "Wight"]


async def test_a_player_may_take_a_name_that_waits_offstage_and_only_the_narrator_meets_the_clash(party):
    await prepare(party.ada, "Wight")
    assert "Enter **Wight**" in (await create(party.ben, "Wight", 8, 8)).public
    clash = await party.ada.choose("Wight")
    assert ("in play already" in clash.private, clash.public) == (True, "")


async def test_whatever_is_suggested_to_the_narrator_is_accepted_as_text(party):
    await prepare(party.ada, "Goblin", 2)
    offered = await suggested(party.ada, "character retire", typed="gob")
    assert list(offered)[3:] == ["Goblin (all) (offstage)", "Goblin 1 (offstage)", "Goblin 2 (offstage)"]
    assert "They are offstage" in await party.ada.slash("character sheet", character="Goblin 2 (offstage)")
    scrapped = await party.ada.slash("character retire", character="Goblin (all) (offstage)")
    assert (scrapped.public, (await party.table()).state.offstage) == ("", ())
    assert len(await labels(party)) == 4


async def test_a_scene_has_its_heading_opening_exits_and_entrances_in_one_message(party):
    await create_npcs(party.ada, "Ferryman", 1, 6, 6)
    await prepare(party.ada, "Wight")
    form = await party.ada.slash("adventure scene")
    opened = await form.fill(
        title="The barrow",
        opening="Frost on the stones.",
        entering=picked(form, "entering", "Wight"),
        leaving=picked(form, "leaving", "Ferryman"),
    )
    scene = "## Scene 1: The barrow\nFrost on the stones.\n\nExit **Ferryman**.\nEnter **Wight**: d6/d8."
    assert opened.messages[0].content == scene
    assert "Scene 1: The barrow" in await party.panel()
    await party.ada.slash("round start")
    assert "End the Rounds" in (await party.ada.slash("adventure scene")).private


async def test_the_fullest_backstage_fits_discords_limits_and_works_by_typed_names(club):
    ada, names = club.ada, [letter + "_" * 49 for letter in "abcd"]
    await ada.slash("adventure start")
    for name in names:
        await prepare(ada, f"{name}\n{'~' * 2000}", 50)
    assert "200 NPCs offstage" in await prepare(ada, "One more")
    await write_note(ada, "~" * 4000, about=f"{names[0]} 1")
    assert (await ada.slash("character sheet", character=f"{names[0]} 1")).private.count("~") > 2000
    form = await ada.slash("adventure scene")
    opened = await form.fill(title="_" * 100, opening="~" * 2000, entering=names[0])
    assert opened.public.count("~") == 4000
    await ada.slash("round start")
    await (await ada.tool("Roll for NPCs")).fill(force=names[0])
    form = await ada.press("Narrate all")
    boxes = {key: form.shown(key).replace("):", "): " + "~" * 1200) for key in form_controls(form.modal)}
    await form.fill(**boxes)
    state = (await club.table()).state
    assert (len(state.offstage), sum(len(line.narration) == 1200 for line in state.unposted)) == (150, 15)
    await ada.press("· " + names[0])
    assert (await ada.press("Post and end")).public.count("~") == 15 * 1200


async def test_only_the_narrator_gets_the_odds_of_an_offstage_npc(party):
    await prepare(party.ada, "Wight")
    assert "**Wight** (d6/d8)" in (await party.ada.slash("odds", character="Mira", rival="Wight")).private
    assert "Nobody in play" in (await party.ben.slash("odds", character="Mira", rival="Wight")).private


async def test_several_extras_are_spoken_of_as_several(party):
    for part in ("now 2", "offstage 2"):
        form = await party.ada.slash("character create")
        made = await form.fill(name="Rat", count="3", action="6", approach="6", part=part)
        assert "Extras, each out at the second mark" in made
    assert "Extras, each out" in (await party.ada.choose("Rat (all)")).public
    assert "Marks: 1 of 2" in (await party.ada.slash("harm", character="Rat 1")).public
