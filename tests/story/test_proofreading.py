"""Proofread takes stray posts out of the book in a few presses, and every choice can be reversed."""

from pathlib import Path

import pytest

from bot.engine.story.service import proofreading
from tests.story.venue import agree, book, said, words_in

ROMANCE = (Path(__file__).parents[1] / "cases/proofread-romance.txt").read_text().splitlines()
"""Written by a model, and model-labelled: a dash marks a stray post."""
STORY, CHATTER, UNGUESSED = "The bell rang under the mere.", "brb, kettle lol", "Thursday suits me."


def boxes(form):
    return [option for control in form.form_controls().values() for option in control["options"]]


def ticked(form):
    return [box["label"].partition(": ")[2] for box in boxes(form) if box.get("default")]


def submit(form, tick=(), untick=()):
    def is_ticked(box):
        words = box["label"].partition(": ")[2]
        is_named = lambda texts: any(text.startswith(words) for text in texts)  # noqa: E731
        return is_named(tick) or (box.get("default") and not is_named(untick))

    groups = form.form_controls().items()
    return form.fill(**{key: [box["value"] for box in c["options"] if is_ticked(box)] for key, c in groups})


async def proofread(person):
    await person.slash("table keepsake")
    return await person.press("Proofread")


@pytest.fixture
async def chatty(adventure):
    for text in (STORY, UNGUESSED, CHATTER):
        adventure.ben.say(text)
    return adventure


async def test_fifteen_strays_leave_a_romance_of_63_posts_in_four_interactions(romance):
    ada, strays = romance.ada, [line[2:] for line in ROMANCE if line.startswith("- ")]
    await agree(ada, romance.ben)
    for number, line in enumerate(ROMANCE):
        (ada, romance.ben)[number % 2].say(line.removeprefix("- "))
    assert (len(ROMANCE), len(strays)) == (63, 15)

    first = await ada.slash("table keepsake")
    form = await ada.press("Proofread")
    reply = await submit(form, tick=strays)
    offered = [label for label, _, value in reply.messages[-1].controls() if value]
    await ada.choose(*(label for label in offered if any(s.startswith(label[5:]) for s in strays)))

    assert 0 < len(ticked(form)) <= 6
    assert f"**{len(ticked(form))}** posts look like chatter" in first
    assert all(box.get("default") for box in boxes(form)[: len(ticked(form))])
    assert all(stray[:20] in words_in(first) for stray in strays)
    assert first.messages[-1].files, "the reply took the book's place"
    assert await romance.stored() == [line for line in ROMANCE if not line.startswith("- ")]
    again = await ada.press("Make the book again")
    assert "chatter" not in again
    assert not any(stray[:20] in words_in(again) for stray in strays)


async def test_what_was_left_out_shows_ticked_and_comes_back_after_a_clear_out(chatty):
    assert "I left **2** passages out" in await submit(await proofread(chatty.ben), tick=[UNGUESSED])
    await chatty.end()
    await chatty.readings_done()
    chatty.channel.purge(in_bulk=True)
    await chatty.keep_up()
    form = await proofread(chatty.ben)
    assert ticked(form) == [UNGUESSED, CHATTER]
    assert "I put **2** passages back" in await submit(form, untick=[UNGUESSED, CHATTER])
    assert await chatty.stored() == [STORY, UNGUESSED, CHATTER]
    assert not ticked(await proofread(chatty.ben))


async def test_a_post_that_was_kept_is_not_suspected_after_a_new_reading_or_an_import(chatty):
    form = await proofread(chatty.ben)
    await chatty.restart()
    assert "**1** post stays" in await submit(form, untick=[CHATTER])
    assert "chatter" not in await chatty.ada.slash("table keepsake")
    await chatty.carry_over(chatty.ada)
    form = await proofread(chatty.ada)
    assert len(boxes(form)) == 3
    assert not ticked(form)


async def test_a_writer_has_their_own_a_lead_everyones_and_an_onlooker_none(chatty):
    chatty.ada.say("Fog lay on the water.")
    assert len(boxes(await proofread(chatty.ben))) == 3
    assert len(boxes(await proofread(chatty.ada))) == 4
    for person in (chatty.cleo, chatty.dev):
        assert "Proofread" not in await person.slash("table keepsake")
    assert "held a seat" in await chatty.dev.press_id(chatty.ada.find("Proofread")[1])
    await chatty.from_list(chatty.ada, "Keepsake")
    [own] = boxes(await chatty.in_dm(chatty.ada).press("Proofread"))
    assert own["label"] == "Ada: Fog lay on the water."


async def test_only_its_writer_puts_back_what_they_left_out(chatty):
    await submit(await proofread(chatty.ben))
    reply = await submit(await proofread(chatty.ada), tick=[UNGUESSED], untick=[CHATTER])
    assert "Its writer can put it back" in reply
    assert "I left **1** passage out" in reply
    assert await chatty.stored() == [STORY]


async def test_a_writer_proofreads_a_game_whose_channel_is_gone(chatty):
    await chatty.keep_up()
    table = await chatty.table()
    chatty.channel.delete()
    await chatty.keep_up()
    await chatty.from_list(chatty.ben, "Keepsake")
    await submit(await chatty.in_dm(chatty.ben).press("Proofread"))
    assert await chatty.stored(table) == [STORY, UNGUESSED]


async def test_a_form_that_is_open_brings_nothing_back_after_a_no(chatty):
    await submit(await proofread(chatty.ada))
    form = await proofread(chatty.ada)
    await chatty.ben.slash("table story", keep=False)
    assert "Nothing was changed" in await submit(form, untick=[CHATTER])
    assert not await chatty.in_files(STORY, CHATTER)


async def test_a_tick_lands_on_nothing_that_changed_while_the_form_was_open(chatty):
    rewritten = chatty.ben.say("afk a sec")
    form = await proofread(chatty.ada)
    await submit(await proofread(chatty.ben), tick=[UNGUESSED], untick=[CHATTER, "afk a sec"])
    rewritten.write({"content": "Wren dived."})
    chatty.ben.say("lol same")
    await chatty.keep_up()
    assert "**2** passages had changed" in await submit(form, tick=[STORY])
    assert await chatty.stored() == [CHATTER, "Wren dived.", "lol same"]


@pytest.mark.parametrize("read_afresh", [1000, 0], ids=["a short story", "a long one"])
async def test_pages_of_japanese_fit_a_form_skip_nothing_and_bare_no_spoiler(
    adventure, monkeypatch, read_afresh
):
    monkeypatch.setattr(proofreading, "_READ_AFRESH", read_afresh)
    for number in range(60):
        adventure.ben.say(f"{number}番 ||犯人は\n彼女|| " + "湖の底で鐘が鳴った。" * 30)
    adventure.ben.say(CHATTER)
    first = await proofread(adventure.ben)
    assert "chatter" not in await submit(first)
    second = await adventure.ben.press("Next page")
    assert "Next page" not in await submit(second)
    shown = [box["label"] for box in (*boxes(first), *boxes(second))]
    assert [label.partition(" (spoiler) 湖の底で鐘が鳴った。")[0] for label in shown[1:]] == [
        f"Ben: {n}番" for n in range(60)
    ]
    assert ticked(await adventure.ben.press("What is left out")) == [CHATTER]


async def test_a_chapter_has_its_narration_in_order_and_leads_to_rewording(chatty):
    ada = chatty.ada
    await (await ada.slash("adventure scene")).fill(title="The Weir", opening="Mist hid the weir.")
    await said(ada, "A heron rose.")
    chatty.ben.say("Wren waded in.")
    await submit(await proofread(ada))
    assert "has 3 passages" in await ada.press("Scene 1: The Weir")
    form = await ada.press("Proofread it")
    assert [box["label"] for box in boxes(form)] == [
        "Ada: Mist hid the weir.",
        "Ada: A heron rose.",
        "Ben: Wren waded in.",
    ]
    assert "Wren waded" not in await submit(form, tick=["Mist hid the weir."])
    await (await ada.press("A heron rose.")).fill(text="Two herons rose.")
    text = await book(ada)
    assert "Two herons rose." in text
    assert "Mist hid" not in text


async def test_someone_who_posted_only_a_picture_still_reaches_it(adventure):
    adventure.ben.attach_covered("gull.png")
    reply = await proofread(adventure.ben)
    assert "You have no words here to proofread." in reply
    assert "[Pictures]" in reply
