"""The recap names players as they were."""


async def test_a_character_was_given_to_whoever_held_the_seat_then(party):
    await party.ben.slash("character give", character="Mira", member=party.cleo)
    await party.cleo.press("Take them")
    await party.cleo.slash("table seat")
    await party.cleo.press("Leave the table")
    await party.cleo.press("Give up my seat")
    dan = party.player("Dan")
    await dan.slash("table seat")
    await dan.press("Take Cleo's seat")
    await party.ada.press("Agree")
    assert "**Cleo** plays **Mira** now" in await party.ada.slash("table recap")
