"""Takes one account's words, characters, pictures and id out of every table."""

from bot.engine.erasure.account import Erasure, erase_account

__all__ = ["Erasure", "erase_account"]
