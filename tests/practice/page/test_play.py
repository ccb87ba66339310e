"""Games at the practice table, played by touch."""

from itertools import count

from PIL import Image
from playwright.sync_api import expect

LOAF = "Mara holds out the loaf she baked for him, and a gull takes it clean out of her hand."


def tab(table, player):
    return table.page.locator(f"[data-player={player}]").inner_text()


def test_a_turn_is_played_with_an_award_from_a_messages_menu_and_kept_as_a_book(table, server, tmp_path):
    server.will_roll(5, 2, 6, 6)
    table.enter("Join a first Date")
    assert "to move" in tab(table, "Ada")
    assert "to move" not in tab(table, "Ben")
    table.press("Roll Attraction")
    assert table.in_sight(table.newest.get_by_role("img", name="Attraction"))

    table.say(LOAF)
    table.switch_to("Ben")
    table.message_menu("a gull takes it", "Award Bonus die")
    table.press("Give a Bonus die")
    table.press("Give a Re-Roll")
    table.switch_to("Ada")
    table.press("Raise Attraction")
    assert "Attraction 2" in table.text(last=2)

    Image.new("RGB", (300, 300), "teal").save(portrait := tmp_path / "mara.jpg")
    table.say("/character portrait", portrait)
    table.say("/say That was my best loaf.")
    expect(table.newest.get_by_role("img", name="Mara")).to_have_js_property("naturalWidth", 512)

    table.say("/table keepsake")
    book = table.download(tmp_path, ".html").read_text()
    for words in ("runs down the slipway", "a gull takes it", "my best loaf"):
        assert words in book
    assert "<html" not in table.text()


def test_the_hint_leads_to_the_book_which_is_proofread_and_given_a_cover(table, tmp_path):
    table.enter("Join a first Date")
    table.switch_to("Ben")
    table.tap(table.page.locator("#hint").get_by_role("button", name="/table keepsake"))
    table.tap(table.page.get_by_role("button", name="Send"))
    table.press("Proofread")
    assert table.ticked() == ["Ben: brb, kettle lol", "Ada: np take ur time"]
    table.submit()

    Image.new("RGB", (300, 200), "teal").save(cover := tmp_path / "ferry.jpg")
    table.say("/table keepsake")
    book = table.download(tmp_path, ".html").read_text()
    assert [words in book for words in ("slipway", "kettle lol", "take ur time")] == [True, False, False]
    table.press("Title and cover")
    table.press("Title, dedication")
    table.fill({"Cover picture": cover})
    assert "Remove the picture" in table.text()


def test_a_round_is_played_with_harm_dealt_twice(table, server):
    server.will_roll(9, 7, 5, 2, 4, 11)
    table.enter("Join a fight")
    assert "@1" in tab(table, "Cleo")
    table.tap(table.page.get_by_role("button", name="/act finesse"))
    assert "d10: 9" in table.text(last=2)
    table.switch_to("Cleo")
    assert "@" not in tab(table, "Cleo")
    table.press("Force")
    table.fill({"What do they try": "Lift the cart off the bridge"})
    table.switch_to("Ada")
    table.say("/act force intent: Swing the toll bar")
    table.press("Post and next Round")

    for who, cause in (("Mira", "A cracked rib"), ("Oskar", "A split lip")):
        table.press("Narrator's tools")
        table.press("Deal harm")
        table.fill({"Who is harmed": who, "Cause": cause, "Number": "3"})
        assert who in table.text(last=2)
        assert cause in table.text(last=2)


def test_quick_taps_on_dice_all_count_however_slow_the_answers(table, server, monkeypatch):
    faces = count(11)
    monkeypatch.setattr("bot.cogs.roll.random_faces.throw", lambda n, _: tuple(next(faces) for _ in range(n)))
    table.enter("Start afresh")
    table.say("/roll 5d20")
    with server.busy():
        for label in ("11", "12", "13", "12", "15", "Re-roll"):
            table.touch(table.newest.get_by_role("button", name=label, exact=True))
    table.settle()
    assert table.newest.locator(".row").first.locator("b").all_inner_texts() == ["16", "12", "17", "14", "18"]


def test_a_game_is_played_in_a_thread(table, server):
    server.will_roll(5, 4)
    table.enter("Start afresh")
    table.tap(table.page.get_by_role("button", name="/adventure start"))
    table.page.keyboard.type("The Mine where: thread\n")
    table.settle()
    table.switch_to("Ben")
    table.tap(table.page.locator("#messages a", has_text="The Mine").last)
    table.page.locator("#channels [aria-current=page]", has_text="The Mine").wait_for()
    table.say("/character create")
    table.fill({"Name": "Mira", "Action die": "d10", "Approach die": "d8"})
    table.say("/act force intent: lift the gate")
    assert "lift the gate" in table.text(last=2)
    expect(table.page.get_by_role("img", name="5 (d10, success)")).to_be_attached()
    table.open("practice")
    assert "lift the gate" not in table.text(last=99)


def test_a_game_is_carried_elsewhere_by_download_and_upload(table, tmp_path):
    table.enter("Join a fight")
    table.switch_to("Ada")
    table.say("/table export")
    export = table.download(tmp_path, ".json")
    table.enter("Start afresh")
    table.say("/table import", export)
    assert "Toll troll" in table.text(last=2)
