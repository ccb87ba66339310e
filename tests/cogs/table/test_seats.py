async def test_an_empty_seat_is_taken_over_with_the_partners_agreement(club, romance):
    await club.ben.slash("table seat")
    await club.ben.press("Leave the table")
    assert "An empty seat" in await club.panel()
    await club.cleo.slash("table seat")
    await club.cleo.press("Take Ben's seat")
    assert (await club.table()).users == {club.ada.id}
    await club.ada.press("Agree")
    assert (await club.table()).seats_of(club.cleo.id) == (1,)


async def test_the_last_player_is_told_to_end_the_game_instead_of_leaving(club, romance):
    for player in (club.ben, club.ada):
        await player.slash("table seat")
        seen = await player.press("Leave the table")
    assert "/table end" in seen.private
    assert (await club.table()).users == {club.ada.id}


async def test_every_player_must_agree_to_a_new_narrator_in_an_empty_seat(club, adventure):
    await club.ada.slash("table seat")
    await club.ada.press("Leave the table")
    dan = club.player("Dan")
    await dan.slash("table seat")
    await dan.press("Take the Narrator's seat")
    await club.ben.press("Agree")
    assert not (await club.table()).is_lead(dan.id)
    await club.cleo.press("Agree")
    assert (await club.table()).is_lead(dan.id)


async def test_a_moderator_replaces_an_absent_narrator_with_someone_who_agrees(club, adventure, moderator):
    await moderator.slash("table seat", offer_to=club.ben)
    await moderator.press("Offer the Narrator's seat")
    assert (await club.table()).is_lead(club.ada.id)
    await club.ben.press("Agree")
    assert (await club.table()).users_at({0}) == {club.ben.id}


async def test_nobody_gives_away_a_partners_seat(club, romance, moderator):
    assert (
        "no seat here that you can offer" in (await moderator.slash("table seat", offer_to=club.cleo)).private
    )
    assert "Ben's seat" not in await club.ada.slash("table seat", offer_to=club.cleo)
