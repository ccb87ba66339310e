"""Threads, the forum and Discord's own menus at the practice table."""


def places(table):
    return table.page.locator("#channels .place").all_inner_texts()


def test_a_thread_is_started_from_a_message_and_each_leads_to_the_other(table):
    table.enter("Start afresh")
    table.say("A trapdoor, under the rug.")
    table.start_thread("The cellar", on="A trapdoor")
    assert places(table) == ["# practice", "🧵 The cellar", "💬 stories"]
    table.say("/roll 2d6 label: the stairs")
    assert "the stairs" in table.text()

    table.tap(table.page.get_by_role("link", name="From this message"))
    table.tap(table.messages.get_by_role("link", name="The cellar"))
    table.messages.get_by_text("the stairs").wait_for()


def test_a_private_thread_is_listed_only_for_those_who_are_pinged_there(table):
    table.enter("Start afresh")
    table.start_thread("Aside", private=True)
    table.say("A word, @Ben.")
    table.switch_to("Ben")
    assert "🔒 Aside" in places(table)
    table.switch_to("Cleo")
    assert "Aside" not in table.page.content()


def test_a_forum_and_roles_are_picked_by_touch_and_keys_and_a_game_is_posted_there(table):
    table.enter("Start afresh")
    table.say("/server")
    table.press("stories")
    table.press("Adventure")
    table.newest.get_by_role("button", name="Who may start one").focus()
    for key in ("Enter", "Tab", "Tab", "Tab", "Space", "Tab", "Tab", "Enter"):
        table.page.keyboard.press(key)
    table.settle()
    assert "Members with @Storytellers" in table.text()
    table.press("@Storytellers")  # It opens ticked, so this clears it.
    assert "Members with" not in table.text()

    table.say("/adventure start The Mine")
    table.tap(table.messages.get_by_role("link", name="The Mine").last)
    table.page.locator("#channels [aria-current=page]", has_text="The Mine").wait_for()
    table.open("stories")
    assert table.page.locator(".forum a").inner_text().split() == ["🧵", "The", "Mine", "Adventure"]
