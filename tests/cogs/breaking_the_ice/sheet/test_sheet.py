from dataclasses import replace

import pytest

from bot.games.breaking_the_ice.sheet import Category, Trait, Word
from bot.games.breaking_the_ice.stages import BetweenTurns, Tone, Traits, Webs
from testkit.romance import JON, MARA, seat_couple
from tests.support.club import form_controls

WEBBED = replace(MARA, web=(Word("harbour", None, 0), Word("gull", 0, 1)))


async def edit(player, option, **answers):
    await player.slash("date edit")
    return await (await player.press(option)).fill(**answers)


@pytest.mark.parametrize(
    ("option", "answers", "shown"),
    [
        ("Mara: name", {"name": "Maya"}, "Maya, played by Ada"),
        ("Mara: name", {"colour": "teal"}, "**Colour and web:** **teal**"),
        ("Jon: name", {"switch": "Tall"}, "**Switch:** Tall"),
        ("Mara: web", {"words": "harbour\ntern"}, "harbour → tern"),
        ("Jon: Traits", {"work": "Pilot\nPoet"}, "Work: Pilot; Poet"),
        ("Jon: Conflict", {"conflict": "Seasick"}, "Conflict: Seasick"),
        ("Genre and Setting", {"genre": "Farce"}, "**Genre:** Farce"),
        ("Genre and Setting", {"setting": "Oslo"}, "**Setting:** Oslo"),
        ("Compatibilities", {"names": "Blues"}, "Compatibilities: Blues"),
        ("What is at stake", {"so_far": "The dog"}, "At stake\nThe dog"),
    ],
)
async def test_every_field_is_editable_and_the_channel_is_told(club, option, answers, shown):
    await seat_couple(
        club,
        BetweenTurns(3, 1, 0, True),
        characters=(WEBBED, JON),
        compatibilities=("Jazz",),
        doubts="Lisbon",
    )
    seen = await edit(club.ben, option, **answers)
    assert shown in seen.private + seen.pictured
    assert "**Ben**" in seen.public
    assert next(iter(answers.values())).split()[-1] in seen.public


@pytest.mark.parametrize(
    ("option", "answers", "shown"),
    [
        ("Attraction", {"temporary": "2"}, "1 permanent, 2 temporary"),
        ("Compatibilities", {"names": "Jazz"}, "Compatibilities: Jazz"),
        ("Rating", {"rating": "G"}, "**Rating:** G"),
    ],
)
async def test_the_numbers_and_the_rating_change_only_when_both_agree(club, option, answers, shown):
    await seat_couple(club, BetweenTurns(1, 1, 0, True))
    seen = await edit(club.ben, option, **answers)
    assert shown not in seen.private + seen.pictured
    await club.ada.press("Agree")
    seen = await club.cleo.slash("date sheet")
    assert shown in seen.private + seen.pictured


async def test_two_forms_open_on_one_character_lose_no_edit(club):
    await seat_couple(club)
    forms = []
    for player in (club.ada, club.ben):
        await player.slash("date edit")
        forms.append(await player.press("Mara: Traits"))
    await forms[0].fill(work="Pilot")
    await forms[1].fill(play="Darts")
    mara = (await club.table()).state.sheet.characters[0]
    assert [trait.text for trait in mara.traits] == ["Self 0", "Self 1", "Pilot", "Darts"]


async def test_the_fiftieth_longest_trait_can_be_edited(club):
    many = tuple(Trait(Category.SELF, f"{n:02}" + "x" * 198) for n in range(50))
    await seat_couple(club, characters=(replace(MARA, traits=many), JON))
    await club.ada.slash("date edit")
    form = await club.ada.press("Mara: Traits, part 3")
    await form.fill(self=form.shown("self").replace(many[-1].text, "Brief"))
    assert (await club.table()).state.sheet.characters[0].traits == (
        *many[:-1],
        Trait(Category.SELF, "Brief"),
    )


async def test_one_form_takes_a_word_for_each_web_where_it_is_the_players_go(club):
    await seat_couple(club, Webs(), characters=(replace(MARA, web=WEBBED.web[:1]), JON))
    assert "partner's go" in (await club.ada.press("Ben: Add a word")).private
    await (await club.ben.slash("date next")).fill(word0="moss", from0="colour", word1="nail")
    mara, jon = (await club.table()).state.sheet.characters
    assert (mara.web[1], jon.web[0]) == (Word("moss", None, 1), Word("nail", None, 1))


async def test_a_refused_traits_form_names_the_cause_and_keeps_the_text(club):
    await seat_couple(club, Traits(), characters=(replace(WEBBED, traits=()), JON))
    form = await club.ada.slash("date next")
    assert "harbour → gull" in form.modal["components"][0]["content"]
    assert "no Trait under Play" in (await form.fill(self="Kind\nShy", work="Baker", play=" ")).private
    await (await club.ada.press("Edit again")).fill(play="Swims\nSings")
    assert "Kind" in club.transcript()


async def test_adult_ratings_are_offered_only_in_an_age_restricted_channel(club):
    async def offered():
        form = await club.ada.slash("date next")
        return [option["value"] for option in form_controls(form.modal)["rating"]["options"]]

    await seat_couple(club, Tone())
    assert await offered() == ["G", "PG", "PG-13"]
    club.bot.get_channel(club.channel.id).nsfw = True  # simcord has no age-restricted channels.
    assert await offered() == ["G", "PG", "PG-13", "R", "NC-17"]
