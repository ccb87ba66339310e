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
