"""What real couples did while setting up."""

from dataclasses import replace

from bot.games.breaking_the_ice.sheet import Character, Word
from bot.games.breaking_the_ice.stages import BetweenTurns, Conflicts, Names, Opening, Tone, Traits, Webs
from testkit.by_post import next_form
from testkit.romance import JON, MARA, seat_couple
from tests.support.club import text_of

NOBODY = {"genre": "", "setting": "", "characters": (Character(), Character())}
FOUR = {"self": "Kind\nShy", "work": "Baker", "play": "Swims"}
SEVEN = {"self": "Kind\nShy\nTall\nLate\nLoud", "work": "Baker", "play": "Swims"}


async def sheet(club):
    return (await club.table()).state.sheet


async def test_a_counter_proposal_opens_with_what_was_proposed(club):
    await seat_couple(club, Tone(), **NOBODY)
    await next_form(club.ada, genre="Noir", rating="G", webs="none", setting="Oslo")
    await (await club.ben.press("Propose Genre")).fill(genre="Farce")
    await club.ada.press("Agree")
    table = await club.table()
    assert (table.state.sheet.genre, table.body.rating, table.state.sheet.setting) == ("Farce", "G", "Oslo")
    assert table.state.stage == Names("none")


async def test_a_long_setting_can_be_read_whole_and_agreed_before_anyone_has_a_name(club):
    await seat_couple(club, Names(), **NOBODY)
    setting = "The last boat goes at nine, " * 40 + "and nobody minds"
    await (await club.ada.press("Propose a Setting")).fill(setting=setting)
    assert setting in (await club.ben.press("Read it all")).private
    await club.ben.press("Agree")
    assert (await sheet(club)).setting == setting


async def test_three_words_with_commas_are_three_words_and_four_are_given_back(club):
    await seat_couple(club, Webs(3))
    refused = await (await club.ada.slash("date next")).fill(word0="sea, night, denim, rivet")
    assert "That is 4 words" in refused.private
    await (await club.ada.press("Edit again")).fill(word0="sea, night, denim")
    assert (await sheet(club)).characters[0].web == (
        Word("sea", None, 0),
        Word("night", 0, 0),
        Word("denim", 1, 0),
    )


async def test_a_character_is_named_after_her_web_and_starts_with_seven_traits_by_agreement(club):
    unnamed = Character(colour="teal", web=(Word("marina", None, 0),))
    await seat_couple(club, Traits(), characters=(unnamed, JON))
    await next_form(club.ada, name="Marina", conflict="Leaves in a month", **SEVEN)
    assert "start **Marina** with 7 Traits" in await club.panel()
    await club.ben.press("Agree")
    game = (await club.table()).state
    marina = game.sheet.characters[0]
    assert (marina.name, len(marina.traits), marina.conflict) == ("Marina", 7, "Leaves in a month")
    assert game.stage == Opening()


async def test_a_conflict_that_was_left_blank_is_asked_for_next(club):
    await seat_couple(club, Traits(), characters=(Character("Mara", "teal"), JON))
    await next_form(club.ada, self="Kind\nShy", work="Baker", play="Swims")
    assert (await club.table()).state.stage == Conflicts()


async def test_a_skipped_web_is_filled_in_later(club):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    await club.ben.slash("date edit")
    seen = await (await club.ben.press("Mara: fill in the web")).fill(web="sea\n  salt\n  gull")
    assert "**sea green** → sea → salt · *sea* → gull" in seen.private
    assert "**Ben** edited the sheet" in club.transcript()


async def test_a_name_that_is_taken_is_refused_and_namesakes_from_before_play_on(club):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    await club.ben.slash("date edit")
    assert "two characters called" in (await (await club.ben.press("Jon: name")).fill(name="MARA")).private

    channel = club.guild.create_text_channel("twins")
    twins = {"characters": (MARA, replace(JON, name="Mara")), "compatibilities": ("Jazz", "Jazz")}
    await seat_couple(club, BetweenTurns(1, 1, 0, True), channel, **twins)
    await club.ada.at(channel).press("Next Turn")
    await club.ada.at(channel).press("Bring in “Jazz”")
    assert len((await club.table(channel)).state.stage.dice) == 2


async def test_a_spoiler_stays_covered_in_text_and_is_left_out_of_labels_and_menus(club):
    mara = replace(
        MARA, name="||Secretive Mara of the Lake||", conflict="||Secretly leaving " + "soon " * 30 + "||"
    )
    await seat_couple(club, characters=(mara, JON), compatibilities=("||Secret jazz " + "a " * 40 + "b||",))
    club.will_roll(1, 1)
    await club.ada.press("Roll Attraction")
    await club.ada.press("Ada: Ask")
    await club.ada.slash("date edit")
    await club.ada.press("Traits")
    await club.ada.slash("date sheet")
    await club.ada.press("End the Turn")
    assert not list(uncovered("Secret", [request.json for request in club.env.http_requests]))


def uncovered(word, sent, key=""):
    """Each text in `sent` that shows `word`. Only Markdown can cover it. A box shows what was typed."""
    if isinstance(sent, dict):
        for name, value in sent.items():
            yield from uncovered(word, value, "typed" if name == "value" and "custom_id" in sent else name)
    elif isinstance(sent, list):
        for value in sent:
            yield from uncovered(word, value, key)
    elif isinstance(sent, str) and key != "typed":
        covers = key in ("content", "description", "value")
        if word in ("".join(sent.split("||")[::2]) if covers else sent):
            yield key, sent


def _seen_by(club, player):
    return "\n".join(text_of(message) for message in club.channel.history(viewer=player.member))


async def test_a_name_put_right_after_a_refusal_closes_the_refusal_and_opens_no_sheet(club):
    await seat_couple(club, Names(), characters=(Character("Mara", "green"), Character()))
    await (await club.ben.slash("date next")).fill(name="mara", colour="rust")
    await (await club.ben.press("Edit again")).fill(name="Jon")
    assert (await club.table()).state.sheet.characters[1].name == "Jon"
    assert "Edit again" not in _seen_by(club, club.ben)
    assert "Show everyone" not in _seen_by(club, club.ben)


async def test_a_genre_put_right_after_a_refusal_closes_the_refusal(club):
    await seat_couple(club, Tone())
    await (await club.ben.slash("date next")).fill(genre=" ")
    await (await club.ben.press("Edit again")).fill(genre="Noir", setting="Will the boat go?")
    assert "Edit again" not in _seen_by(club, club.ben)
    assert "The Setting: Will the boat go?" in await club.panel()


async def test_traits_pasted_from_a_list_lose_their_bullets(club):
    await seat_couple(club, Traits(), characters=(Character("Mara", "green"), Character("Jon", "rust")))
    await (await club.ada.slash("date next")).fill(
        self="• Restless\r\n• Kind", work="- Baker", play="5 a.m. swims"
    )
    traits = (await club.table()).state.sheet.characters[0].traits
    assert [trait.text for trait in traits] == ["Restless", "Kind", "Baker", "5 a.m. swims"]


async def test_traits_are_one_press_away_if_the_partner_names_the_character_meanwhile(club):
    await seat_couple(club, Traits(), characters=(Character("", "green"), Character("Jon", "rust")))
    form = await club.ada.slash("date next")
    await club.ben.slash("character edit")
    await (await club.ben.press("name, colour, Switch")).fill(name="Mara")
    assert "has changed" in (await form.fill(name="Mara Voss", **FOUR)).private
    await (await club.ada.press("Edit again")).fill()
    assert len((await sheet(club)).characters[0].traits) == 4
