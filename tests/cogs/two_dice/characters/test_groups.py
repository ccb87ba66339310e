"""Naming like NPCs as they come and go."""

import re

from tests.cogs.two_dice.reading import downloaded
from tests.support.adventure import create, create_npcs, prepare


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


async def give(club, name):
    await club.ada.slash("character give", character=name, member=club.ben)
    await club.ben.press("Take them")


async def test_a_groups_name_means_those_of_it_who_were_not_given_away(party):
    await create_npcs(party.ada, "Goblin", 1, 6, 8)
    await give(party, "Goblin 3")
    await create_npcs(party.ada, "Goblin", 1, 6, 8)
    for typed in ("Oskar, Goblin", "gob", "Goblin (all)"):
        await party.ada.slash("harm", character=typed)
    assert [c.harms for c in (await party.table()).state.characters] == [0, 1, 3, 3, 0, 3]
    assert "Mira or Goblin 3" in (await party.ben.slash("act", type="force")).private
    await party.ada.slash("round start", characters="Goblin, Goblin 3")
    assert "Goblin 1–2" in await party.panel()
    await party.ada.slash("act", type="force", character="Goblin")
    assert [c.label for c in (await party.table()).state.waiting] == ["Goblin 3"]


async def test_a_group_offstage_enters_beside_the_one_of_its_name_whom_a_player_has(party):
    await give(party, "Goblin 1")
    await party.ada.slash("character retire", character="Goblin")
    await prepare(party.ada, "Goblin", 2)
    await party.ada.slash("round start", characters="Goblin 1, Goblin")
    assert await labels(party) == ["Mira", "Oskar", "Goblin 1", "Goblin 2", "Goblin 3"]


async def test_one_who_was_given_to_a_player_has_their_deeds_in_the_story_edition(party):
    await party.ada.slash("character give", character="Goblin 2", member=party.cleo)
    await party.cleo.press("Take them")
    await party.cleo.slash("act", type="force", character="Goblin 2", intent="bite the troll")
    assert re.search(
        "Goblin 2</bdi> (tries|manages) to <bdi>bite the troll", await downloaded(party.ben, "table keepsake")
    )
