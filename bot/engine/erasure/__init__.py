"""Takes one account's words, characters, pictures and id out of every table."""

from bot.engine.erasure.account import Erasure, erase_account
from bot.engine.erasure.authorship import NAMELESS

__all__ = ["NAMELESS", "Erasure", "erase_account"]
