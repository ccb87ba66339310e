async def test_an_empty_seat_is_taken_over_with_the_partners_agreement(club, romance):
    await club.ben.slash("table seat")
    await club.ben.press("Leave the table")
    await club.ben.press("Give up my seat")
    assert "An empty seat" in await club.panel()
    await club.cleo.slash("table seat")
    await club.cleo.press("Take Ben's seat")
    assert (await club.table()).users == {club.ada.id}
    await club.ada.press("Agree")
    assert (await club.table()).seats_of(club.cleo.id) == (1,)


async def test_the_last_player_is_told_to_end_the_game_instead_of_leaving(club, romance):
    await club.ben.slash("table seat", remove=club.ben)
    await club.ben.press("Give up my seat")
    await club.ada.slash("table seat")
    assert "/table end" in (await club.ada.press("Leave the table")).private
    assert (await club.table()).users == {club.ada.id}


async def test_every_player_must_agree_to_a_new_narrator_in_an_empty_seat(club, adventure):
    await club.ada.slash("table seat")
    await club.ada.press("Leave the table")
    await club.ada.press("Give up my seat")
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


async def test_leaving_asks_first_from_the_button_and_from_the_command(club, either):
    await club.ben.slash("table seat")
    assert "Leave the table?" in (await club.ben.press("Leave the table")).private
    await club.ben.press("Keep it")
    assert "Leave the table?" in (await club.ben.slash("table seat", remove=club.ben)).private
    assert club.ben.id in (await club.table()).users


async def test_a_paused_panel_says_where_a_seat_is_accepted_and_has_no_button_for_it(club, romance):
    await club.ben.press("Pause")
    await club.ada.slash("table seat", offer_to=club.cleo)
    assert "for Ben and Cleo to agree" in (await club.ada.press("Offer Ada's seat")).private
    panel = await club.panel()
    assert "Under **More…**, Ben and Cleo can accept it or turn it down" in panel
    assert (panel.lower().count("paused"), "Agree" in panel) == (1, False)
    assert "Cleo can accept it" in await club.ben.press("Accept the proposal")
    await club.cleo.press("Accept the proposal")
    assert (await club.table()).seats_of(club.cleo.id) == (0,)


async def test_someone_who_leaves_is_told_how_to_return_and_asks_for_their_seat_back(club, romance):
    await club.ben.slash("table seat", remove=club.ben)
    assert "You have left the table" in (await club.ben.press("Give up my seat")).private
    await club.ben.slash("table seat")
    await club.ben.press("Take Ben's seat")
    assert "**Ben** asks for their seat back." in await club.panel()
    await club.ada.press("Not this")
    await club.ada.slash("table seat", offer_to=club.ben)
    await club.ada.press("Offer Ben's seat")
    assert "**Ada** proposes to give **Ben** their seat back." in await club.panel()
