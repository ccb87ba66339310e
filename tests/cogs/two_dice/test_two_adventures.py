"""A campaign of two adventures, through commands and buttons only."""

from tests.cogs.two_dice.reading import books, downloaded
from tests.support.adventure import create, picked, portrait, prepare, suggested, write_note


async def test_a_campaign_with_prep_scenes_comings_and_goings_and_a_character_carried_over(club):
    ada, ben, cleo, dan = club.ada, club.ben, club.cleo, club.player("Dan")
    await ada.slash("adventure start", title="The Salt Road")
    await prepare(ada, "Wight\nCold hands")
    await prepare(ada, "Wren\nA hired guide")
    await prepare(ada, "Kraken")
    await write_note(ada, "The Wight is Mira's brother", about="Wight")
    await create(ben, "Mira", 10, 8, looks="A red scarf")
    await create(cleo, "Oskar", 6, 6)
    await ben.slash("character portrait", image=portrait())

    await ada.slash("adventure scene", title="The toll bridge")
    await ada.slash("character give", character="Wren", member=dan)
    await dan.press("Take them")
    assert "**Wren** · Finesse" in (await dan.slash("act", type="finesse")).public
    assert (await ben.slash("act", type="finesse", hidden=True, intent="Pocket the toll")).public == ""
    assert "Pocket the toll" in (await ada.tool("Recent rolls")).private

    await ada.other_move("Away, or back")
    await ada.press("Cleo is away")
    form = await ada.slash("adventure scene")
    await form.fill(title="The barrow", opening="Frost.", entering=picked(form, "entering", "Wight"))
    await ada.slash("round start")
    for player in (ada, ben, dan):
        await player.slash("act", type="force")
    assert club.public()[-1].id == (await club.panel_message()).id
    await ada.press("Narrator's list", on=club.public()[-1])
    await ada.press("Post and end")
    await ada.slash("harm", character="Mira", cause="Frostbite", number=3)

    await ada.slash("adventure scene", title="Homeward")
    assert "**Cleo** is back" in (await cleo.slash("act", type="force")).public
    await ada.slash("table end")
    await ada.press("End the game")
    book = await books(cleo)
    assert book.index("The toll bridge") < book.index("The barrow") < book.index("Homeward")
    secrets, narrators = ["Kraken", "brother", "Pocket"], await downloaded(ada, "table export")
    assert [secret for secret in secrets if secret in narrators] == secrets
    assert not [secret for secret in secrets if secret in book + club.transcript()]

    await ada.slash("adventure start", title="The Deep")
    [label] = await suggested(ben, "character create", "copy")
    entered = await (await ben.slash("character create", copy=label)).fill()
    assert "They bring Wound 3 (Frostbite)" in entered.public
    sheet = await ben.slash("character sheet")
    assert all(
        fact in sheet for fact in ("Action d10", "Approach d8", "A red scarf", "Frostbite", "awaiting")
    )
    assert sheet.messages[0].embeds[0].thumbnail.url
    await ada.press("clear their marks")
    await (await ada.slash("character create", copy="Kraken")).fill()
    state = (await club.table()).state
    assert (state.characters[0].marks, state.offstage[0].label) == ((), "Kraken")
    assert "Kraken" not in club.transcript()
