"""What a newcomer does by accident, or to see what happens."""


def test_a_double_tap_presses_once_however_soon_it_is_answered_and_two_presses_press_twice(table, server):
    def bonus_dice():
        channel = server.guild.handle.channels["first-date"]
        game = server.call(server.guild.bot.services.engine.at(channel.id)).state
        return len(game.stage.dice) - game.sheet.attraction

    table.enter("Join a first Date")
    table.page.get_by_role("button", name="Roll Attraction").dblclick()
    table.settle()
    assert table.page.locator("#notice").inner_text() == ""
    table.switch_to("Ben")
    bonus = table.newest.get_by_role("button", name="Bonus die")
    with server.busy():
        table.touch(bonus)
        table.touch(bonus)
    table.settle()
    assert bonus_dice() == 1

    bonus.click()
    table.settle()
    table.page.mouse.down(click_count=2)
    table.page.mouse.up(click_count=2)
    table.settle()
    assert bonus_dice() == 2
    table.press("Bonus die")
    assert bonus_dice() == 3


def test_a_sample_that_was_erased_is_joined_afresh(table):
    for way_in, control in (("Join a first Date", "Roll Attraction"), ("Join a fight", "Force")):
        table.enter(way_in)
        table.say("/privacy")
        table.press("Delete my data")
        table.press("Delete it all")
        table.enter(way_in)
        assert table.page.locator("#channels [aria-current=page]").inner_text().endswith("-2")
        assert "You are" in table.page.locator("#hint").inner_text()
        assert control in table.text(last=9)
