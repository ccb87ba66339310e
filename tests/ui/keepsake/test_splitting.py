import re

from bot.games.two_dice import moves
from bot.ui.keepsake.epub import epub
from bot.ui.keepsake.web_page import web_page
from tests.support.pictures import ParsedBook
from tests.support.stories import party, portrait

ROOM = 700_000


def campaign(scenes, nights):
    story = party()
    story.portraits = {1: portrait()}
    for scene in range(scenes):
        story.play(0, moves.OpenScene(f"Week {scene}"))
        for night in range(nights):
            story.write(1, f"Night {scene * nights + night}. ||{'語' * 1900}||")
    return story


def texts(volumes):
    return [ParsedBook(web_page(volume).decode()).text for volume in volumes]


def test_a_story_too_long_for_one_upload_comes_in_volumes_that_each_fit_and_drop_nothing():
    volumes = campaign(scenes=8, nights=15).volumes(ROOM)
    assert len(volumes) > 1
    assert all(len(epub(volume)) < len(web_page(volume)) <= ROOM for volume in volumes)
    assert re.findall(r"Night (\d+)", "".join(texts(volumes))) == [str(night) for night in range(120)]


def test_an_epub_with_a_file_for_each_of_many_spoilers_still_fits():
    story = party()
    for _ in range(8):
        story.write(1, "||a|| " * 300)
    assert all(len(epub(volume)) <= ROOM for volume in story.volumes(ROOM))


def test_a_volume_ends_with_a_chapter_and_says_where_the_story_goes_on():
    *earlier, last = texts(campaign(scenes=12, nights=8).volumes(ROOM))
    assert earlier
    for number, text in enumerate(earlier, 1):
        assert f"The story goes on in Volume {number + 1}" in text
    assert "goes on in" not in last
    assert "Continued" not in "".join([*earlier, last])


def test_a_chapter_longer_than_a_volume_is_continued_with_its_speaker_named_again():
    first, second, *_ = texts(campaign(scenes=1, nights=100).volumes(ROOM))
    assert first.count("WrenNight") == second.count("WrenNight") == 1
    assert "Week 0 Continued WrenNight" in second


def test_a_book_of_one_volume_does_not_call_itself_one():
    assert "Volume" not in campaign(scenes=1, nights=2).page().text
