"""The panel's menu is short, and two private screens hold the rest."""

from tests.support.club import controls_of


async def menu_of(club):
    return [label for label, _, value in controls_of(await club.panel_message()) if value]


async def offered(player, screen):
    await player.press(screen, await player.club.panel_message())
    return [label for label, *_ in controls_of(player.channel.history(viewer=player.member)[-1])]


async def test_the_menu_holds_ten_items_at_most_in_every_stage(party):
    ada, menus = party.ada, {}

    async def look():
        menus[(await party.table()).state.stage.kind] = await menu_of(party)

    await look()
    await ada.slash("contest start", characters="Mira, Oskar")
    await look()
    party.will_roll(*[1] * 8)
    for player in (party.ben, party.cleo):
        await player.slash("act", type="force")
    await look()
    await ada.tool("Call off the Contest")
    await ada.slash("round start")
    await look()
    await ada.slash("act", type="force", character="Goblin")
    await ada.press("Post one action")
    await look()
    assert len(menus) == 5
    assert all(len(menu) <= 10 and {"Journal", "Narrator's tools"} <= {*menu} for menu in menus.values())


async def test_the_narrator_is_offered_only_the_tools_that_have_a_use_now(party):
    always = {"Call for a roll", "Rule on the next roll", "Deal harm", "Notes", "Offstage", "House rules"}
    assert {*await offered(party.ada, "Narrator's tools")} == {*always, "Open a scene"}
    await party.ben.slash("act", type="force")
    await party.ada.slash("harm", character="Goblin 1", track="wound")
    assert {"Recent rolls", "Heal"} < {*await offered(party.ada, "Narrator's tools")}
    await party.ada.slash("round start")
    tools = await offered(party.ada, "Narrator's tools")
    assert "Roll for NPCs" in tools
    assert "Open a scene" not in tools


async def test_a_player_is_told_privately_whose_the_tools_are(party):
    before = party.transcript()
    assert "for the Narrator, Ada" in (await party.ben.press("Narrator's tools")).private
    assert party.transcript() == before


async def test_a_player_is_offered_joining_or_leaving_and_never_both(party):
    await party.ada.slash("round start", characters="Mira, Goblin")
    rest = ["Start a Contest", "Create a character", "The cast", "Away, or back", "House rules"]
    assert await offered(party.ben, "Other moves") == ["Leave the Round", *rest]
    assert await offered(party.cleo, "Other moves") == ["Join the Round", *rest]


async def test_the_panel_names_the_house_rules_that_are_on(party):
    assert "House rules" not in await party.panel()
    await party.ada.tool("House rules")
    await (await party.ada.press("Change…")).fill(rollable_first="on", approval_first="on")
    assert "House rules: Rollable slots first · Approval before play" in await party.panel()


async def test_every_tool_opens_a_form_or_a_private_screen(party):
    await party.ben.slash("act", type="force")
    await party.ada.slash("harm", character="Goblin 1", track="wound")
    for label in await offered(party.ada, "Narrator's tools"):
        seen = await party.ada.tool(label)
        assert seen.modal or "[" in seen.private, label
