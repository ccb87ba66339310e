"""An adventure's recap, for a player who missed the evening, and the journal at the back of its book."""

import pytest

from bot.engine.table import Actor
from bot.games.two_dice import moves
from bot.games.two_dice.character import Track
from bot.games.two_dice.dice import ActionType, Ruling
from tests.cogs.two_dice.reading import books
from tests.support import stories
from tests.support.markup import assert_stayed_text, in_other_script, longest
from tests.support.sizes import assert_within_limits, sent_to_simcord

MIRA, OSKAR, GOBLIN_1, GOBLIN_2 = EVERYONE = 1, 2, 3, 4
GOBLINS = GOBLIN_1, GOBLIN_2
FORCE = ActionType.FORCE
HIT, MISS = (4, 1), (1, 1)
Write = moves.WriteInJournal


async def play(player, *several):
    table = await player.club.table()
    for move in several:
        await player.club.engine.play(
            table.id, Actor(player.id, player.name, table.channel_id, table.updated_at), move
        )


async def recap(club):
    seen = await club.cleo.slash("table recap")
    assert len(seen.messages) == 1
    return seen.text.replace("\N{NO-BREAK SPACE}", " ")


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


async def test_it_opens_with_the_journal_as_it_stands_and_then_each_character(party):
    await play(party.ben, Write("Rope\n3 flares", MIRA), Write("A hat", MIRA))
    await play(party.ada, moves.OpenScene("The inn"), Write("The clerk went south"), Write("We owe 6 silver"))
    await play(party.ada, moves.OpenScene("The bridge"), Write("The clerk went ||north||", entry=3))
    await play(party.ben, Write("Rope\n2 flares", MIRA, 1), Write("2 flares", MIRA, 1), Write("", entry=4))
    await play(party.ada, Write("A hat", OSKAR, 2), moves.OpenScene("The cave"), moves.SetAway(2))
    await play(party.ada, moves.Harm((MIRA,), Track.WOUND, "a fall", 7), moves.Harm((MIRA,), Track.STRESS))
    text = await recap(party)
    assert in_order(
        text,
        "• The clerk went ||north||",
        "Crossed out of the journal: “We owe 6 silver”",
        "**Mira** now carries “2 flares” (was 3)",
        "**Mira** no longer carries “Rope”",
        "“A hat” passes from **Mira** to **Oskar**",
        "Stress still to pick and Wound 7 (a fall)\n-# Carries: 2 flares\n**Oskar** · unharmed · 💤 away",
    )
    assert ("south" in text, "3 flares" in text, text.count("6 silver")) == (False, False, 1)


async def test_each_roll_shows_once_with_its_final_outcome_and_a_struck_one_not_at_all(party):
    party.will_roll(*MISS, *HIT, *MISS, *HIT, *MISS, *HIT, *HIT, *MISS)
    await play(party.ada, moves.SetHouseRules(real_dice=True))
    await play(party.ben, moves.Act((MIRA,), FORCE, "lift the gate"))
    await play(party.ada, moves.Rule(MIRA, 1, Ruling.EASY), moves.StartContest((MIRA, OSKAR), "The mule"))
    await play(party.ada, moves.Act((MIRA, OSKAR), FORCE, "pull"), moves.StartRounds(EVERYONE))
    await play(party.ada, moves.Act(GOBLINS, FORCE, "stab"), moves.Act((MIRA,), FORCE, "dance"))
    await play(party.cleo, moves.Act((OSKAR,), FORCE, "shove", rolled=(4, 5)))
    await play(party.ada, moves.Strike(MIRA), moves.TakeOut((GOBLIN_1,), OSKAR), moves.PostRound(last=True))
    text = await recap(party)
    assert in_order(
        text,
        "**Mira** · “lift the gate” · ✅ Success",
        "“pull” · ✅ Success: **Mira** · ❌ Failure: **Oskar**\nContest (The mule): 🏆 **Mira** wins.",
        "**Goblin 1–2** · “stab” · 1 of 2 succeeded",
        "**Oskar** · “shove” · 🌟 Overwhelming success · hand-rolled",
        "Out of the game: **Goblin 1**",
    )
    assert ("dance" in text, text.count("lift the gate")) == (False, 1)


async def test_it_has_a_hidden_roll_or_a_line_of_the_list_only_once_that_is_told(party):
    party.will_roll(*HIT, *MISS, *HIT)
    await play(party.ben, moves.Act((MIRA,), FORCE, "pocket it", hidden=True))
    await play(party.ada, moves.StartRounds(GOBLINS))
    await play(party.ada, moves.Act((GOBLIN_1,), FORCE, "feint"), moves.Act((GOBLIN_2,), FORCE, "ambush"))
    for move, told in ((moves.PostLine(), ["feint"]), (moves.Reveal(MIRA, 1), ["pocket it", "feint"])):
        await play(party.ada, move)
        for reader in (party.ada, party.ben):
            seen = await reader.slash("table recap")
            assert [intent for intent in ("pocket it", "feint", "ambush") if intent in seen] == told


async def test_a_long_fight_gives_up_its_early_rounds_and_not_what_came_before(party):
    await play(party.ben, Write("The toll is a fraud"), moves.Act((MIRA,), FORCE, "bluff the troll"))
    await play(party.ada, moves.StartRounds(EVERYONE))
    for number in range(1, 16):
        acts = tuple(moves.Act((who,), FORCE, f"blow {number} of fighter {who}") for who in EVERYONE)
        await play(party.ada, moves.ActEach(acts), moves.PostRound())
    text = await recap(party)
    assert in_order(text, "The toll is a fraud", "bluff the troll", "blow 15 of", "`/table log` has the rest")
    assert "blow 1 of" not in text


@pytest.mark.parametrize("fill", [longest, lambda limit, tag: in_other_script("emoji", limit, tag)])
async def test_a_full_table_fits_one_message(party, fill):
    party.will_roll(*MISS * 10)
    await play(party.ben, *(moves.Create(fill(40, f"{n}"), 6, 6) for n in range(8)))
    heroes = tuple(c.id for c in (await party.table()).state.characters if not c.who.npc)
    await play(party.ada, moves.OpenScene(fill(100, "")), moves.Harm(heroes, Track.WOUND, fill(100, ""), 1))
    for who in heroes:
        entries = Write(f"||{fill(2000, 'zs')}||"), Write(fill(2000, ""), who)
        await play(party.ada, *entries, moves.Act((who,), FORCE, fill(100, f"{who}")))
    for _ in range(5):
        await party.ben.slash("say", character="Mira", text=in_other_script("Japanese", 500))
    text = await recap(party)
    assert in_order(text, "What the party knows", "How they stand", "Failure", "💬 Mira")
    assert text.count("||zs") == text.count("…||") > 0
    assert_within_limits(sent_to_simcord(party.env))
    assert_stayed_text(sent_to_simcord(party.env))


@pytest.mark.parametrize("edition", ["story", "dice"])
def test_the_book_ends_with_what_the_party_knows_and_then_what_each_carried(edition):
    story, long = stories.party(), "It tolls. " * 300 + "Then it stops."
    for text, carrier in (("Teeth", 3), ("A censer", 2), ("Rope", 1), (long, None), ("A flare", 1)):
        story.play(0, Write(text, carrier))
    story.play(0, Write("The abbot is ||alive||"))
    story.play(0, moves.Retire((2,)))
    story.play(0, moves.TakeOut((3,)))
    known = "The journal", "What the party knows", long, "The abbot is"
    carried = "carries", "Rope", "A flare", "Brother Osk", "carried", "A censer", "Eel-man 1", "Teeth"
    assert story.page(edition=edition).tells_in_order("How they stand", *known, "Wren", *carried)
    assert "<spoiler>alive</spoiler>" in "".join(story.volumes()[0].chapters[-1].pieces)


async def test_a_book_has_no_journal_until_something_is_written_there(party):
    assert "The journal" not in await books(party.ben)
    await play(party.ada, moves.OpenScene("The inn"), moves.OpenScene("The ford"), Write("The ferryman lies"))
    assert (await books(party.ben)).count(">The journal</a>") == 2  # In the contents.
