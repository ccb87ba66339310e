import re
from dataclasses import replace

import pytest

from bot.app import FEATURES
from bot.cogs.roll import random_faces
from bot.cogs.roll.free_roll import STORED, FreeRoll
from bot.cogs.roll.screens import list_screen, roll_screen
from bot.roller.notation import read
from bot.roller.roll import reroll, roll, select
from bot.store.queries.rolls import RollStore
from bot.store.schema import rolls
from bot.ui.message.paging import messages
from tests.support import tally
from tests.support.adventure import create_npcs
from tests.support.club import text_of


@pytest.fixture
def features():
    return (*FEATURES, tally.FEATURE)


@pytest.fixture
def will_show(monkeypatch):
    queue = []
    monkeypatch.setattr(random_faces, "throw", lambda count, sides: tuple(queue.pop(0) for _ in range(count)))
    return lambda *faces: queue.extend(faces)


def newest(club):
    return text_of(club.public()[-1])


def id_of(player, label):
    return player.find(label)[1]


async def test_selected_dice_are_rerolled_in_place_and_earlier_faces_stay(club, will_show):
    will_show(1, 2, 5, 6, 3, 4)
    seen = await club.ada.slash("roll", dice="3D6", label="the leap")
    assert "**the leap** · Ada rolled `3d6` = **8**" in seen.public
    await club.ada.press("1")
    await club.ada.press("2")
    assert "[✓ 1]\n[✓ 2]\n[5]" in newest(club)
    await club.ada.press("Re-roll 2")
    await club.restart()
    await club.ada.press("3")
    await club.ada.press("Re-roll 1")
    assert len(club.public()) == 1
    for words in (
        "`3d6` = **15**",
        "[6]\n[4]\n[5]",
        "5s and 6s: **2**",
        "Die 2: ~~2~~ → ~~3~~ → **4**",
        "Re-rolled 2 times",
    ):
        assert words in newest(club)


async def test_one_press_selects_the_failed_dice_and_a_tap_lets_one_go(club, will_show):
    will_show(4, 5, 1, 6)
    await club.ada.slash("roll", dice="4")
    await club.ada.press("Select failed")
    await club.ada.press("✓ 4")
    assert "[4]\n[5]\n[✓ 1]\n[6]" in newest(club)
    await club.ada.press("Clear")
    assert "✓" not in newest(club)


async def test_only_the_roller_uses_the_buttons(club, will_show):
    will_show(1, 2)
    await club.ada.slash("roll", dice="2")
    await club.ada.press("1")
    before = club.transcript()
    for label in ("2", "Re-roll 1", "Clear", "Roll again"):
        assert "Ada's dice" in (await club.ben.press(label)).private
    assert club.transcript() == before


@pytest.mark.parametrize("label", ["Re-roll 1", "Roll again", "+1 die"])
async def test_a_double_tap_rolls_once(club, will_show, label):
    will_show(1, 2)  # A third die would find no face, and fail.
    await club.ada.slash("roll")
    await club.ada.press("1")
    button = id_of(club.ada, label)
    await club.ada.press(label)
    assert re.search("re-rolled since|just been", (await club.ada.press_id(button)).private)


async def test_taps_on_one_drawing_all_count_and_a_repeated_one_counts_once(club, will_show):
    will_show(1, 2, 3)
    await club.ada.slash("roll", dice="3")
    for button in [id_of(club.ada, label) for label in ("1", "3", "3")]:
        await club.ada.press_id(button)
    assert "[✓ 1]\n[2]\n[✓ 3]" in newest(club)


async def test_a_tap_saved_by_another_process_meanwhile_is_not_lost(club, will_show, monkeypatch):
    will_show(1, 2)
    await club.ada.slash("roll", dice="2")
    save = RollStore.save

    async def overtaken(store, loaded, body):
        if loaded.version == 0:
            other = STORED.validate_json(loaded.body)
            await save(store, loaded, STORED.dump_json(replace(other, dice=select(other.dice, {1}))))
        await save(store, loaded, body)

    monkeypatch.setattr(RollStore, "save", overtaken)
    await club.ada.press("1")
    assert "[✓ 1]\n[✓ 2]" in newest(club)


async def test_roll_again_is_a_new_roll_with_the_same_dice_and_label(club, will_show):
    will_show(3, 7)
    await club.ada.slash("roll", dice="d8+1 # luck")
    await club.ada.press("Roll again")
    assert [message.content for message in club.public()] == [
        "**luck** · Ada rolled `1d8+1` = **4**",
        "**luck** · Ada rolled `1d8+1` = **8**",
    ]


async def test_no_dice_means_one_d6_with_buttons_for_more(club, will_show):
    will_show(2, 5, 6)
    await club.ada.slash("roll")
    await club.ada.press("+2 dice")
    assert "`3d6` = **13**" in newest(club)
    assert "[2]\n[5]\n[6]" in newest(club)


async def test_a_bare_20_offers_a_d20(club, will_show):
    will_show(*[1] * 20, 17)
    assert "`20d6`" in await club.ada.slash("roll", dice="20")
    await club.ada.press("Meant d20?")
    assert "`1d20` = **17**" in newest(club)
    assert "Meant" not in newest(club)


async def test_pages_reach_every_die_and_keep_the_selection(club, will_show):
    will_show(*range(101, 122), 7, 8)
    await club.ada.slash("roll", dice="21d200")
    await club.ada.press("101")
    assert "[121]" in (await club.ben.press("More")).private
    assert "[121]" not in newest(club)
    await club.ada.press("More")
    await club.ada.press("121")
    await club.ada.press("Re-roll 2")
    assert "Die 21: ~~121~~ → **8**" in newest(club)
    assert "Die 1: ~~101~~ → **7**" in (await club.cleo.press("All faces")).private


async def test_a_hidden_roll_is_the_rollers_alone_until_revealed(club, will_show):
    will_show(2, 4)
    await club.ada.slash("roll", dice="d6", hidden=True)
    await club.ada.press("2")
    await club.ada.press("Re-roll 1")
    assert not club.public()
    button = id_of(club.ada, "Reveal")
    await club.ada.press("Reveal")
    assert "~~2~~ → **4**" in newest(club)
    assert "Rolled hidden, then revealed." in newest(club)
    assert "already" in (await club.ada.press_id(button)).private


async def test_a_roll_cannot_be_reached_from_out_of_its_sight(club):
    await club.ada.slash("roll", dice="30", hidden=True)
    button = id_of(club.ada, "All faces")
    elsewhere = club.ada.at(club.guild.create_text_channel("other"))
    for player in (club.ben, elsewhere):
        assert "no longer have" in (await player.press_id(button)).private


async def test_a_button_on_a_deleted_roll_says_so(club):
    await club.ada.slash("roll")
    await club.engine.database.write([(rolls.delete(), {})])
    assert "90 days" in (await club.ada.press("Roll again")).private


async def test_a_roll_by_someone_awaited_is_not_counted_and_offers_the_real_move(club):
    await club.ada.slash("tally", partner=club.ben)
    assert "Not counted" not in await club.ben.slash("roll")
    assert "Not counted" in (await club.ada.slash("roll")).public
    await club.ada.press("Make my game move")
    assert "[Throw]" in newest(club)
    assert (await club.table()).state.faces == ()


async def test_a_narrators_roll_is_marked_only_while_their_dice_are_awaited(club):
    await club.ada.slash("adventure start")
    await create_npcs(club.ada, "Goblin", 2, 6, 8)
    assert "Not counted" not in await club.ada.slash("roll")
    await club.ada.slash("round start")
    assert "Not counted" in await club.ada.slash("roll")


async def test_a_label_stays_text(club):
    seen = await club.ada.slash("roll", dice="d6 # @everyone", label="[x](https://a.b) " + "*" * 160)
    assert "@everyone" not in seen
    assert "[x](" not in seen
    assert seen.public.count("\\*") == 160


def rerolled(typed, times):
    dice = roll(read(typed).expression, lambda count, sides: (sides,) * count)
    for _ in range(times):
        dice = reroll(select(dice, range(len(dice.faces))), lambda count, sides: (sides,))
    return FreeRoll(2**63 - 1, 1, "*" * 50, dice, "*" * 200, "hidden", uncounted=True)


@pytest.mark.parametrize("typed", ["1000d1000", "20d1000", "10d1000kh1+10d999kl1", ",".join(["d%"] * 66)])
def test_the_largest_rolls_fit_one_message_a_page_and_list_every_face(typed):
    big = rerolled(typed, 12)
    screen = roll_screen(big, -1)
    assert len(messages(screen)) == 1
    assert len(screen.rows) <= 5
    assert all(len(row) <= 5 and all(len(str(b.address)) <= 100 for b in row) for row in screen.rows)
    listed = [list_screen(big, 0)]
    while listed[-1].rows and not listed[-1].rows[-1][-1].disabled:
        listed.append(list_screen(big, len(listed)))
    assert sum(page.card.body.count("→") for page in listed) == 12 * len(big.dice.faces)


def test_a_roll_stored_by_the_first_release_still_reads():
    stored = (
        '{"id":5,"channel_id":6,"name":"Ada","dice":{"expression":{"pools":[{"count":2,"sides":6,"keep":1,'
        '"subtracted":false}],"modifier":1,"target":0},"faces":[4,2],"earlier":[[1],[]],"selected":[1],'
        '"rerolls":1},"label":"luck","sight":"public","uncounted":false,"growing":false,"perhaps_sides":0,'
        '"repeats":0,"format":1}'
    )
    screen = roll_screen(STORED.validate_json(stored))
    assert screen.text.endswith("Ada rolled `2d6kh1+1` = **5** · 5s and 6s: **0**\nRe-rolled once.")
    assert [die.label for die in screen.rows[0]] == ["4", "✓ (2)"]


async def test_the_roller_works_in_a_dm(club, will_show):
    will_show(2, 6)
    user = club.env.create_user("Dot")
    message = (await user.slash("roll", dice="d6")).response
    for label in ("2", "Re-roll 1"):
        await user.click(message, label=label)
    assert "~~2~~ → **6**" in text_of(user.dm_channel.last_message)


async def test_a_reveal_that_discord_drops_can_be_pressed_again(club, will_show):
    will_show(4)
    await club.ada.slash("roll", dice="d6", hidden=True)
    club.env.inject_error("POST", "/webhooks/*", status=500)
    await club.ada.press("Reveal")
    assert not club.public()
    await club.ada.press("Reveal")
    assert "**4**" in newest(club)


@pytest.mark.parametrize(
    ("options", "cause"), [({"dice": "3d6!"}, "Exploding"), ({"label": "x" * 201}, "200")]
)
async def test_a_refusal_is_private_and_rolls_nothing(club, will_show, options, cause):
    assert cause in (await club.ada.slash("roll", **options)).private
    assert not club.public()


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_roll_that_discord_drops_is_reported_to_its_roller(club, hidden):
    club.env.inject_error("POST", "/interactions/*", status=500)
    assert "would not take my answer" in (await club.ada.slash("roll", dice="d6", hidden=hidden)).private


@pytest.mark.parametrize(
    ("label", "path"), [("Select all", "/interactions/*"), ("Roll again", "/webhooks/*")]
)
async def test_a_press_whose_answer_discord_drops_is_reported_to_its_roller(club, label, path):
    await club.ada.slash("roll", dice="d8")
    club.env.inject_error("POST", path, status=500)
    assert "would not take my answer" in (await club.ada.press(label)).private


async def test_a_roll_and_each_change_to_it_count_as_saved(club):
    answered = []
    club.bot.router.observers.append(answered.append)
    await club.ada.slash("roll", dice="d8", hidden=True)
    for label in ("Select all", "Re-roll 1", "Reveal", "Roll again"):
        await club.ada.press(label)
    await club.ben.press("Roll again")
    assert [each.saved for each in answered] == [True] * 5 + [False]
