"""The harm that a copy brings from another adventure."""

from tests.cogs.two_dice.reading import books


async def next_adventure(party):
    await party.ada.slash("table end")
    await party.ada.press("End the game")
    await party.ada.slash("adventure start", title="The Deep")
    return await party.ben.slash("character create", copy="Mira")


async def harm_of(party):
    [mira] = (await party.table()).state.characters
    return [mark.cause for mark in mira.marks], [owed.cause for owed in mira.owed]


async def test_harm_whose_number_was_never_picked_is_carried_and_still_to_be_picked(party):
    await party.ada.slash("harm", character="Mira", cause="Frost")
    await party.ada.slash("harm", character="Mira", cause="Dread", track="stress")
    entered = await (await next_adventure(party)).fill()
    assert "They bring a Wound still to pick (Frost) and Stress still to pick (Dread)." in entered.public
    assert "That roll was not made" in await party.ben.slash("act", type="force")
    await party.ada.slash("harm", character="Mira", cause="A fall")
    await party.ben.press("Pick a number")
    await party.ben.press("Random")
    assert await harm_of(party) == (["Frost"], ["Dread", "A fall"])


async def test_someone_who_left_the_game_carries_what_they_owed_then(party):
    await party.ada.slash("harm", character="Mira", cause="Frost")
    await party.ben.press("Random")
    await party.ada.slash("harm", character="Mira", cause="Fire")
    await party.ada.slash("harm", character="Mira", track="stress", cause="Dread")
    await party.ada.slash("harm", character="Mira", track="stress", cause="Dread", number=2)
    await party.ben.slash("table seat")
    await party.ben.press("Leave the table")
    await party.ben.press("Give up my seat")
    await (await next_adventure(party)).fill()
    assert await harm_of(party) == (["Frost", "Dread"], ["Fire", "Dread"])


async def test_dice_with_no_room_for_what_is_brought_are_refused_with_the_reason(party):
    await party.ada.slash("harm", character="Mira", number=8)
    refused = await (await next_adventure(party)).fill(action="12")
    assert "Mira brings Wound 8, and with those dice that track ends at 6. Keep the dice" in refused.private


async def test_dice_whose_track_would_be_full_of_what_is_brought_are_refused(party):
    for number in range(1, 7):
        await party.ada.slash("harm", character="Mira", track="stress", number=number)
    refused = await (await next_adventure(party)).fill(approach="6")
    assert "would fill their Stress track, which ends at 6. Keep the dice" in refused.private


async def test_clearing_their_marks_clears_only_what_they_brought(party):
    for cause, number in (("Frost", {"number": 3}), ("Fire", {}), ("Thorns", {})):
        await party.ada.slash("harm", character="Mira", cause=cause, **number)
    await (await next_adventure(party)).fill()
    await party.ben.press("Pick a number")
    await party.ben.press("4 ·")
    await party.ada.slash("heal", character="Mira")
    await party.ada.press("Wound 3")
    await party.ada.slash("harm", character="Mira", cause="Frost", number=3)
    await party.ada.slash("harm", character="Mira", cause="A fall")
    cleared = await party.ada.press("clear their marks")
    assert "healed of Wound 4 (Fire) and a Wound still to pick (Thorns)" in cleared.public
    assert await harm_of(party) == (["Frost"], ["A fall"])
    assert "none of the harm" in (await party.ada.press("clear their marks")).private
    await party.ada.press("Narrator: approve", on=party.ada.find("clear their marks")[0])
    assert "They bring" not in party.transcript()


async def test_the_book_tells_of_no_recovery_from_a_wound_that_was_never_marked(party):
    await party.ada.slash("harm", character="Mira")
    await (await next_adventure(party)).fill()
    await party.ada.press("clear their marks")
    assert await harm_of(party) == ([], [])
    assert "recovers from" not in await books(party.ben)
