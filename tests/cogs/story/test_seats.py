"""Whose a post is, when seats are taken, handed over and left."""

from testkit.romance import seat_couple
from tests.cogs.story.writing import agree, book_of, gathered, menu, passages
from tests.support.adventure import create


async def test_a_partners_posts_are_story_only_while_they_hold_the_seat_and_the_book_is_by_all(club):
    ada, ben, cleo = club.ada, club.ben, club.cleo
    await seat_couple(club)
    await ada.press("End the Turn")
    await ada.press("Next Turn, without rolling")
    await ben.say("Jon ties up.")
    await ben.slash("table seat", offer_to=cleo)
    await ben.press("Offer")
    await cleo.say("Shall I really take over?")
    await cleo.press("Agree")
    await ben.say("Jon waves.")
    await ada.press("Agree")
    await cleo.say("Jon casts off.")
    await ben.say("I am only lurking now.")
    await agree(ben)
    assert await gathered(club, cleo) == ["Jon ties up.", "Jon waves.", "Jon casts off."]
    _, book = await book_of(ada)
    assert "Told by Ada, Ben and Cleo" in book
    assert "Played by Ben and Cleo" in book


async def test_a_player_who_later_narrates_spoke_as_their_character_until_then(club, adventure):
    await club.ben.say("Wren rows.")
    await club.ada.slash("adventure narrator", member=club.ben)
    await club.ben.press("Agree")
    await club.ben.say("Night falls.")
    await club.ada.say("Good luck with them!")
    await gathered(club)
    assert [(each.text, each.seat) for each in await passages(club)] == [
        ("Wren rows.", 1),
        ("Night falls.", 0),
    ]


async def test_what_is_said_before_joining_or_after_leaving_is_story_only_if_it_is_put_in(club, adventure):
    dev = club.player("Dev")
    await dev.say("Is there room for one more?")
    entrance = await dev.say("Something flutters at the lamp.")
    await create(dev, "Moth", 6, 6)
    await dev.say("Moth lands.")
    await dev.slash("table seat")
    await dev.press("Leave the table")
    await dev.press("Give up my seat")
    await dev.say("Sorry that I had to go.")
    assert await gathered(club, dev) == ["Moth lands."]
    assert "had no seat when it was posted" in await menu(dev, "Edit the story", entrance)
    await dev.press("Put it in")
    assert await gathered(club, dev) == ["Something flutters at the lamp.", "Moth lands."]
