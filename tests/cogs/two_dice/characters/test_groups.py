"""Naming like NPCs as they come and go."""

from tests.support.adventure import create, create_npcs


async def labels(club):
    return [character.label for character in (await club.table()).state.characters]


async def test_the_name_of_one_who_is_gone_reaches_nobody_else(party):
    await create_npcs(party.ada, "Goblin", 10, 6, 8)
    await party.ada.slash("character retire", character="Goblin 1")
    for command in ("harm", "character retire"):
        assert "Nobody in play" in (await party.ada.slash(command, character="Goblin 1")).private
    assert "Goblin 12" in await party.ada.slash("character sheet", character="12")


async def test_a_lone_npc_becomes_the_first_of_its_reinforcements(party):
    await create_npcs(party.ada, "Wolf", 1, 6, 8)
    await create_npcs(party.ada, "wolf", 2, 6, 8)
    assert (await labels(party))[-3:] == ["Wolf 1", "Wolf 2", "Wolf 3"]
    await party.ada.slash("character retire", character="Wolf")
    assert await labels(party) == ["Mira", "Oskar", "Goblin 1", "Goblin 2"]


async def test_a_group_acts_together_even_if_a_player_has_its_name(party):
    await create(party.ben, "Goblin", 8, 8)
    await party.ada.slash("round start")
    await party.ada.slash("act")
    await party.ada.press("Force")
    assert {line.who.label for line in (await party.table()).state.unposted} == {"Goblin 1", "Goblin 2"}
