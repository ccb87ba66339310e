"""/table keepsake edition:print, as its readers get it."""

import sys


async def test_it_comes_privately_as_one_pdf(club, adventure):
    seen = await club.ben.slash("table keepsake", edition="print")
    (file,) = [file for message in seen.messages for file in message.attachments]
    assert (file.filename[-4:], (await file.read())[:4], seen.public) == (".pdf", b"%PDF", "")


async def test_without_the_extra_the_reply_says_what_the_host_must_do(club, adventure, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "--extra print" in (await club.ben.slash("table keepsake", edition="print")).private
