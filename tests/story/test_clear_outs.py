"""The channel feeds the story and does not own it. Only a writer's own deletion takes a post out."""

import pytest

from bot.engine.story.gathering import deletions
from tests.cogs.story.writing import told
from tests.story.venue import book, said, words_in

LOST_TO_THE_CHANNEL = "Passages that the channel no longer has: {}."


def write(venue, count):
    posts = [(venue.ada, venue.ben)[number % 2].say(f"Bell {number}.") for number in range(count)]
    return posts, [post.content for post in posts]


@pytest.fixture(params=["heard", "unheard"])
def meanwhile(request, adventure):
    """Does something to the channel while the bot listens, or while it is stopped."""

    async def do(deed):
        if request.param == "unheard":
            await adventure.standin.detach()
        deed()
        if request.param == "unheard":
            await adventure.start()
        await adventure.keep_up()

    return do


@pytest.mark.parametrize("in_bulk", [True, False], ids=["in bulk", "one by one"])
async def test_a_purge_after_the_ending_takes_nothing_and_the_reply_says_so(adventure, meanwhile, in_bulk):
    _, texts = write(adventure, 200)
    texts += ["Wren speaks.", "Osk speaks."]
    await said(adventure.ben, texts[-2])
    await said(adventure.cleo, texts[-1])
    await adventure.end()
    await adventure.readings_done()
    await meanwhile(lambda: adventure.channel.purge(in_bulk=in_bulk))
    adventure.ada.say("I have tidied the channel.")
    for command in ("table keepsake", "table export"):
        seen = await adventure.ben.slash(command)
        assert told(words_in(seen), texts) == texts
        assert LOST_TO_THE_CHANNEL.format(202) in seen


@pytest.mark.parametrize("spared", ["nothing", "pinned posts", "the bot's messages"])
async def test_an_auto_delete_bot_takes_nothing(adventure, meanwhile, monkeypatch, spared):
    monkeypatch.setattr(deletions, "_RECENT", 0)  # It waits for a post to grow old.
    posts, texts = write(adventure, 30)
    posts[1].pinned = spared == "pinned posts"
    await adventure.keep_up()
    for last in (posts[0], posts[3], posts[25]):
        old = [m for m in adventure.channel.history() if m.id <= last.id and not m.pinned]
        going = [m for m in old if m in posts or spared != "the bot's messages"]
        await meanwhile(lambda going=going: adventure.channel.purge(going, in_bulk=False))
        assert told(await book(adventure.ben), texts) == texts
    await adventure.end()
    await adventure.readings_done()
    assert await adventure.stored() == texts


async def test_a_long_stretch_from_the_middle_is_a_clear_out(adventure, meanwhile):
    posts, texts = write(adventure, 30)
    await adventure.keep_up()
    await meanwhile(lambda: adventure.channel.purge(posts[5:25], in_bulk=False))
    assert told(await book(adventure.ben), texts) == texts


@pytest.mark.parametrize("which", [0, 3, 6], ids=["first", "middle", "last"])
async def test_a_post_that_its_writer_deletes_leaves_the_story(adventure, meanwhile, which):
    posts, texts = write(adventure, 7)
    await adventure.keep_up()
    await meanwhile(posts[which].delete)
    assert told(await book(adventure.ben), texts) == texts[:which] + texts[which + 1 :]
    assert await adventure.in_files(texts[which]) == []


async def test_a_deletion_is_honoured_though_a_purge_comes_before_the_next_reading(adventure):
    posts, texts = write(adventure, 7)
    await adventure.keep_up()
    posts[3].delete()
    adventure.channel.purge()
    assert told(await book(adventure.ben), texts) == texts[:3] + texts[4:]


async def test_a_short_purge_from_the_new_end_takes_nothing_though_its_notice_goes_last(adventure):
    _, texts = write(adventure, 5)
    await adventure.keep_up()
    *everything, notice = *adventure.channel.history(), adventure.dev.say("Purging.")
    adventure.channel.purge([*reversed(everything), notice], in_bulk=False)
    assert told(await book(adventure.ben), texts) == texts


async def test_a_writer_can_still_remove_what_a_purge_took_from_the_channel(adventure):
    _, texts = write(adventure, 4)
    await adventure.keep_up()
    adventure.channel.purge()
    await adventure.ben.slash("table story")
    await adventure.ben.press("My passages")
    await adventure.ben.press("Bell 1.")
    assert "One passage would go" in await adventure.ben.press("Take it back")
    assert await adventure.stored() == texts
    await adventure.ben.press("Delete it")
    assert await adventure.in_files(*texts) == ["Bell 0.", "Bell 2.", "Bell 3."]


async def test_a_deleted_channel_leaves_all_that_was_there_at_the_last_reading(adventure):
    _, texts = write(adventure, 300)
    await adventure.keep_up()
    adventure.channel.delete()
    for person in (adventure.ada, adventure.ben, adventure.cleo):
        seen = await adventure.from_list(person, "Keepsake")
        assert told(words_in(seen), texts) == texts
        assert "channel is gone" in seen
