"""Names as people really type them."""

import json

from tests.support.adventure import create, create_npcs, picked, suggested


async def harmed(club):
    return [character.label for character in (await club.table()).state.characters if character.harms]


async def test_a_name_with_a_comma_brings_exactly_those_named(party):
    for name in ("Brand", "Brand, the Bold", "Rob"):
        await create_npcs(party.ada, name, 1, 6, 6)
    started = await party.ada.slash("round start", characters="Brand, the Bold, Rob")
    assert "with “**Brand, the Bold**” and **Rob**." in started.public


async def test_a_name_with_a_comma_reads_as_one_in_a_list_that_has_no_bold(party):
    for name in ("Brand, the Bold", "Brandy"):
        await create_npcs(party.ada, name, 1, 6, 6)
    assert "Goblin 1–2 · Brand, the Bold · Brandy" in await party.panel()
    assert "“Brand, the Bold” or Brandy" in (await party.ada.slash("harm", character="Bran")).private
    await party.ada.slash("round start", characters="Brand, the Bold, Mira")
    assert "waiting for Mira and “Brand, the Bold”." in await party.panel()


async def test_a_name_like_a_handle_is_a_name_in_commands_suggestions_and_menus(party):
    await create_npcs(party.ada, "#2", 1, 6, 6)
    await party.ada.slash("harm", character="#2")
    assert await harmed(party) == ["#2"]
    await party.ada.slash("harm", character=(await suggested(party.ada, "harm"))["Oskar"])
    form = await party.ada.slash("harm")
    await form.fill(who=picked(form, "who", "Oskar"))
    assert [c.harms for c in (await party.table()).state.characters] == [0, 2, 0, 0, 1]


async def test_a_groups_suggestion_is_accepted_as_text(party):
    await party.ada.slash("harm", character="Goblin (all)")
    assert await harmed(party) == ["Goblin 1", "Goblin 2"]


async def test_names_that_differ_by_an_accent_are_distinct_and_a_loose_match_must_be_unambiguous(party):
    for name in ("Май", "Маи", "Hổ", "Hồ"):
        await create(party.ben, name, 8, 8)
    for name in ("маи", "HỒ"):
        await party.ada.slash("harm", character=name)
    assert "could be Hổ or Hồ" in (await party.ada.slash("harm", character="Ho")).private
    assert await harmed(party) == ["Маи", "Hồ"]


async def test_a_spoiler_in_a_name_or_an_intent_is_kept_and_never_sent_uncovered(party):
    sent_before = len(party.env.http_requests)
    await create_npcs(party.ada, "The ||King||", 1, 6, 6)
    assert list(await suggested(party.ada, "act", typed="the")) == ["The (spoiler)"]
    await party.ada.slash("act", character="The (spoiler)", intent="Bare *his* ||fangs||")
    assert "“Bare \\*his\\* ||fangs||”" in (await party.ada.press("Force 75%")).public
    await party.ada.slash("round start")
    await party.ada.slash("act", type="force", character="The (spoiler)", intent="||fangs||")
    await party.ada.press("Post and end")
    await party.ben.slash("character list")
    await party.ben.slash("character sheet", character="The (spoiler)")
    sent = json.dumps([request.json for request in party.env.http_requests[sent_before:]], default=str)
    assert [sent.count(word) for word in ("King", "fangs")] == [
        sent.count(w) for w in ("||King||", "||fangs||")
    ]
