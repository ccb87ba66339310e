import pytest

from bot.engine.table import Actor
from bot.games.protocol import Refusal
from bot.games.two_dice.moves import WriteInJournal
from tests.cogs.two_dice.reading import downloaded
from tests.support.adventure import (
    change_entry,
    create,
    picked,
    prepare,
    suggested,
    write_in_journal,
    write_note,
)
from tests.support.club import controls_of, form_controls, text_of
from tests.support.markup import as_read, assert_stayed_text, longest
from tests.support.sizes import sent_to_simcord


def ben_at(party):
    return Actor(party.ben.id, "Ben", party.channel.id, 0)


async def entries(party):
    return [(e.text, e.carrier and e.carrier.label) for e in (await party.table()).state.journal]


async def test_spending_a_flare_takes_two_interactions_and_leaves_one_line(party):
    await party.ada.press("Narrator: approve Mira")
    await party.ben.slash("character sheet")
    assert "• 3 flares" in (await (await party.ben.press("Add gear")).fill(text="3 flares")).private
    before, [flares] = (
        len(party.public()),
        (await suggested(party.ben, "adventure journal", "entry")).values(),
    )
    await (await party.ben.slash("adventure journal", entry=flares)).fill(text="2 flares")
    assert [text_of(m) for m in party.public()[before:]] == ["🎒 **Mira** now carries “2 flares”."]
    assert "• 2 flares" in await party.cleo.slash("character sheet", character="Mira")
    assert (await party.table()).state.characters[0].approved


async def test_of_gear_listed_in_one_entry_the_channel_hears_only_what_changed(party):
    await write_in_journal(party.ben, "Rope\n3 flares\n||A stolen\nletter||", "Mira")
    spent = await (await party.ben.press("Rope")).fill(text="Rope\n2 flares\n||A stolen\nletter||")
    lost = await (await party.ben.press("Rope")).fill(text="Rope\n2 flares\n||A stolen||")
    assert spent.public == "🎒 **Mira** now carries “2 flares”."
    assert lost.public == "🎒 **Mira** no longer carries “||letter||”."


async def test_gear_added_as_a_list_is_handed_over_a_thing_at_a_time(party):
    await party.ben.slash("character sheet")
    added = await (await party.ben.press("Add gear")).fill(text="3 flares\n\nRope\n||A key\nto the crypt||")
    assert added.public == "🎒 **Mira** now carries “3 flares”, “Rope”, “||A key||” and “||to the crypt||”."
    passed = await change_entry(party.ben, 2, carrier="Oskar")
    assert passed.public == "🎒 “Rope” passes from **Mira** to **Oskar**."
    assert (await entries(party))[:2] == [("3 flares", "Mira"), ("Rope", "Oskar")]
    with pytest.raises(Refusal, match="Oskar is not your character"):
        await party.engine.play((await party.table()).id, ben_at(party), WriteInJournal("A curse", 2))


async def test_an_emptied_entry_is_crossed_out_and_an_undo_brings_it_back(party):
    await write_in_journal(party.ben, "The ferryman is owed six silver")
    await party.cleo.slash("adventure journal")
    form = await party.cleo.press("The ferryman")
    await party.restart()
    crossed = await form.fill(text="")
    assert "Crossed out of the journal: “The ferryman is owed six silver”" in crossed.public
    assert "The journal is empty" in crossed.private
    await party.cleo.slash("table undo")
    assert await entries(party) == [("The ferryman is owed six silver", None)]


async def test_a_player_changes_what_is_loose_or_their_own_and_the_narrator_anything(party):
    form = await party.ben.slash("adventure journal", entry="Rope")
    assert [o["label"] for o in form_controls(form.modal)["carrier"]["options"]][1:] == ["Mira"]
    await form.fill(carrier=picked(form, "carrier", "Mira"))
    bens = await party.ben.slash("adventure journal")
    assert "• Rope" in (theirs := await party.cleo.slash("adventure journal"))
    assert [label for label, _, _ in controls_of(theirs.messages[0])] == ["New entry"]
    _, menu, rope = party.ben.find("Rope", bens.messages[0])
    assert "Mira carries that" in (await party.cleo.choose_id(menu, rope)).private
    form = await party.ada.slash("adventure journal", entry="Mira: Rope")
    passed = await form.fill(carrier=picked(form, "carrier", "Oskar"))
    assert "“Rope” passes from **Mira** to **Oskar**." in passed.public


async def test_an_onlooker_reads_the_journal_and_cannot_write_in_it(party):
    await write_in_journal(party.ben, "The well is dry")
    dan = party.player("Dan")
    read = await dan.slash("adventure journal")
    assert ("The well is dry" in read.private, list(controls_of(read.messages[0]))) == (True, [])
    assert not (await dan.slash("adventure journal", entry="The well is wet")).modal


async def test_two_who_change_one_entry_at_once_lose_nothing(party):
    await write_in_journal(party.ada, "40 silver")
    first, second, third = [
        await each.slash("adventure journal", entry="40 silver")
        for each in (party.ben, party.cleo, party.ada)
    ]
    await first.fill(text="30 silver")
    refused = await second.fill(text="35 silver")
    assert all(sum_ in refused.private for sum_ in ("30 silver", "35 silver"))
    await third.fill(carrier=picked(third, "carrier", "Oskar"))
    assert await entries(party) == [("30 silver", "Oskar")]


async def test_only_what_the_narrator_leaves_of_a_note_is_revealed_and_the_note_stays_whole(party):
    await prepare(party.ada, "Wight")
    await write_note(party.ada, "A cold key of iron.\nIt is cursed.", about="Wight")
    form = await party.ada.press("Reveal")
    assert "Wight" not in repr(form.modal)
    await form.fill(text=form.shown("text").splitlines()[0])
    assert await entries(party) == [("A cold key of iron.", None)]
    seen = party.transcript() + await downloaded(party.ben, "table export")
    assert [word for word in ("cold key", "cursed", "Wight") if word in seen] == ["cold key"]
    notes = await party.ada.slash("adventure notes")
    assert ("It is cursed." in notes, "partly in the journal" in notes) == (True, True)


async def test_a_long_entry_is_a_line_in_the_channel_and_whole_in_the_journal_and_log(party):
    letter = "Dear Oskar,\n" + "||the abbot did it " * 9 + "||" + " and so on" * 300 + " Yours, Wren"
    assert len((await write_in_journal(party.ada, letter)).public) < 220
    for command in ("adventure journal", "table log"):
        assert "Yours, Wren" in await party.ben.slash(command)
    await write_in_journal(party.ada, "The killer is ||the abbot||")
    assert "abbot" not in "".join(await suggested(party.ben, "adventure journal", "entry", "killer"))


async def test_a_full_journal_refuses_more_gives_the_text_back_and_is_read_whole(party):
    texts = [longest(4000, f"E{n}") for n in range(15)]
    for text in texts:
        await (await party.ben.slash("adventure journal", entry=text)).fill()
    refused = await write_in_journal(party.ben, "One word more")
    assert all(words in refused.private for words in ("60,000", "One word more"))
    pages = [await party.ben.slash("adventure journal")]
    while "[More ▶]" in pages[-1]:
        pages.append(await party.ben.press("More ▶"))
    read = as_read("".join(page.text for page in pages))
    assert all(f"E{n}" in read for n in range(15))
    assert_stayed_text(sent_to_simcord(party.env))


async def test_an_npc_who_goes_offstage_keeps_their_gear_under_the_name_that_the_party_knew(party):
    await write_in_journal(party.ada, "A brass key", "Goblin 1")
    await party.ada.slash("character sheet", character="Goblin 1")
    await party.ada.press("Send offstage")
    await party.ada.press("Goblin 1's sheet")
    await (await party.ada.press("Edit")).fill(name="The Goblin King")
    await (await party.ada.slash("adventure journal", entry="A brass key")).fill(text="A bent key")
    assert "What Goblin 1 carried" in (read := await party.ben.slash("adventure journal"))
    assert "King" not in read.text + party.transcript() + await downloaded(party.ben, "table export")


@pytest.mark.parametrize("has_left", [False, True])
async def test_gear_goes_with_a_copy_as_its_player_last_saw_it(party, has_left):
    for text, carrier in (("Rope", "Mira"), ("3 flares", "Mira"), ("A mule", "Oskar"), ("A clue", None)):
        await write_in_journal(party.ada, text, carrier)
    if has_left:
        await party.ben.slash("table seat")
        await party.ben.press("Leave the table")
        await party.ben.press("Give up my seat")
    await (await party.ada.slash("adventure journal", entry="3 flares")).fill(text="2 flares")
    await party.ada.slash("table end")
    await party.ada.press("End the game")
    await party.ada.slash("adventure start", title="The Deep")
    entered = await (await party.ben.slash("character create", copy="Mira")).fill()
    flares = "3 flares" if has_left else "2 flares"
    assert entered.public.count(f"“Rope” and “{flares}”") == 1
    assert await entries(party) == [("Rope", "Mira"), (flares, "Mira")]


async def test_the_gear_of_a_copy_made_offstage_is_known_only_once_they_come_on(party):
    await write_in_journal(party.ada, "A brass key", "Goblin 1")
    await party.ada.slash("table end")
    await party.ada.press("End the game")
    await party.ada.slash("adventure start", title="The Deep")
    await (await party.ada.slash("character create", copy="Goblin", offstage=True)).fill()
    assert await entries(party) == []
    assert "A brass key" in await party.ada.press("Goblin's sheet")
    assert "**Goblin** brings “A brass key”." in (await party.ada.press("Bring on")).public
    assert await entries(party) == [("A brass key", "Goblin")]


async def test_after_the_ending_an_entry_can_be_corrected_and_none_added(party):
    await write_in_journal(party.ben, "Teh well")
    await party.ada.slash("table end")
    await party.ada.press("End the game")
    await (await party.ben.slash("adventure journal", entry="Teh well")).fill(text="The well")
    assert "takes nothing new" in (await party.ben.slash("adventure journal", entry="A new clue")).private
    assert await entries(party) == [("The well", None)]


async def test_a_line_that_is_spent_beside_one_that_changes_is_told_and_no_count_is_mixed_up(party):
    await party.ben.slash("act", type="force")
    await write_in_journal(party.ben, "3 flares\n2 potions of healing", "Mira")
    changed = await change_entry(party.ben, 1, text="2 flares\n1 potion of fire")
    for told in (changed.public, (await party.cleo.slash("table recap")).text):
        assert "no longer carries “2 potions of healing”." in told
    assert (told.count("(was"), "“2 flares” (was 3)" in told) == (1, True)


async def test_cutting_a_slip_out_of_a_clue_does_not_repeat_it(party):
    kept = "A cold key. " + "It is heavy. " * 14
    await write_in_journal(party.ada, f"{kept}\nThe abbot did it.")
    await change_entry(party.ada, 1, text=kept)
    assert "abbot" not in party.transcript() + (await party.ben.slash("table recap")).text


async def test_the_log_has_every_line_of_an_entry_that_was_crossed_out(party):
    await write_in_journal(party.ben, "\n".join(f"item {n}" for n in range(440)))
    await change_entry(party.cleo, 1, text="")
    assert "item 439" in await party.ben.slash("table log")


async def test_a_form_that_an_undo_made_stale_still_names_the_edit_that_it_would_write_over(party):
    await write_in_journal(party.ben, "The well is dry")
    form = await party.cleo.slash("adventure journal", entry="#1")
    await party.ben.slash("table undo")
    await write_in_journal(party.ada, "The abbot holds the key")
    assert "It now reads:\nThe abbot holds the key" in (await form.fill(text="The well is deep")).private


async def test_an_entry_typed_in_the_command_is_given_back_if_it_is_refused(party):
    await party.cleo.slash("table pause")
    assert "A long clue" in (await party.ben.slash("adventure journal", entry="A long clue")).private


async def test_odd_bars_break_no_screen_and_uncover_no_spoiler(party):
    await create(party.cleo, "Ed || Al", 8, 8)
    await write_in_journal(party.ada, "A ring: ||it is cursed||", "Al")
    await write_in_journal(party.ada, "||\n||", "Mira")
    await write_note(party.ada, "||\n||")
    for command in ("adventure journal", "adventure notes"):
        assert (await party.ada.slash(command)).messages[0].embeds
    assert "cursed" not in str(await suggested(party.ada, "adventure journal", "entry"))


async def test_nothing_is_suggested_where_the_game_may_not_be_read(party):
    await write_in_journal(party.ben, "An explicit entry")
    await party.engine.amend((await party.table()).id, lambda table: table.but(has_adult_words=True))
    assert await suggested(party.ben, "adventure journal", "entry") == {}


@pytest.mark.parametrize("blank", ["\N{BRAILLE PATTERN BLANK}", "\N{ZERO WIDTH JOINER}"])
async def test_a_line_that_only_looks_blank_is_blank_and_the_game_loads_as_it_was(party, blank):
    await party.ben.slash("character sheet")
    await (await party.ben.press("Add gear")).fill(text=f"Rope\n{blank}\nLamp")
    await write_in_journal(party.ben, f"One\n{blank}\nTwo")
    before = await entries(party)
    await party.restart()
    assert await entries(party) == before == [("Rope", "Mira"), ("Lamp", "Mira"), ("One\n\nTwo", None)]
