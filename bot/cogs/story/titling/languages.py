"""The languages that a story can be declared in, each by its own name."""

import asyncio
from functools import cache

from babel import Locale

from bot.engine.story.book_details import STORY_LANGUAGES
from bot.language import current
from bot.ui.message.screen import Option


async def own_name(code: str) -> str:
    return await asyncio.to_thread(_own_name, code)


async def options() -> list[Option]:
    """Under each is its name in the language that is being spoken."""
    return await asyncio.to_thread(
        lambda: [Option(_own_name(code), code, _name(code, current().locale)) for code in STORY_LANGUAGES]
    )


@cache
def _own_name(code: str) -> str:
    """Babel reads a file for it, so it is called off the event loop."""
    return _name(code, Locale.parse(code, sep="-"))


def _name(code: str, reader: Locale) -> str:
    return Locale.parse(code, sep="-").get_display_name(reader) or code
