"""A Round's panel fits a phone."""

TALLEST = 560


def height_of_panel(table):
    panel = table.messages.filter(has_text="More…").last
    return panel.evaluate("panel => panel.offsetHeight + parseFloat(getComputedStyle(panel).marginTop)")


def test_the_panel_of_a_first_round_of_five_fits_a_phone_with_a_wound_to_pick_and_every_house_rule(
    table, server
):
    server.will_roll(*[5] * 8)
    table.enter("Join a fight")
    table.switch_to("Ada")
    table.slash("table options")
    table.press("Change…")
    table.fill(dict.fromkeys(("Rollable slots first", "Approval before play", "Real dice"), "On"))
    late = ("The Guild's clerk", "Sergeant Ottoline")
    for name in late:
        table.slash("character create")
        table.fill({"Name": name, "Action die": "d6", "Approach die": "d8"})
    table.slash("table show")
    table.press("Other moves")
    table.press("Join the Round")
    table.fill({"Who?": late})
    heights = [height_of_panel(table)]
    for name in ("Mira", "Oskar", "Toll troll", late[0]):
        table.slash("act", type="Force", character=name)
        heights.append(height_of_panel(table))
    table.slash("harm", character="Mira")
    table.say("The chain whips back.")
    table.slash("table show")
    assert all(words in table.text() for words in ("waiting for Sergeant Ottoline", "A number to pick"))
    assert max(*heights, height_of_panel(table)) <= TALLEST, heights
