"""Logs that hold neither secrets nor anything that players wrote."""

import logging
import re
import traceback
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import discord
from sqlalchemy import make_url

from bot.settings import Settings
from bot.store.errors import StorageError

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.=-]+")

# Others, such as a KeyError or a failed validation, quote the value that caused them.
_SAFE_TO_LOG = (
    OSError,
    StorageError,
    aiohttp.ClientError,
    discord.HTTPException,
    discord.ConnectionClosed,
    AttributeError,
    ImportError,
    IndexError,
    NameError,
    TypeError,
)


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = sorted(secrets, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another formatter may have left its own there.
        text = _INTERACTION_TOKEN.sub(r"\1***", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return "\nWhich led to:\n".join(_described(error) for error in reversed(list(_chain(ei[1]))))


def set_up_logs(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(_secrets(settings)))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Only our own loggers go lower: at DEBUG the libraries print tokens, payloads and rows.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))


def _secrets(settings: Settings) -> list[str]:
    token = settings.token and settings.token.get_secret_value()
    proxies = (urlsplit(url).password for url in (settings.api_url, settings.gateway_url) if url)
    secrets = (token, make_url(settings.database_url).password, *proxies, *settings.keys)
    # Blanking a very short password wherever its letters occur would only give it away.
    return [secret for secret in secrets if secret and len(secret) > 3]


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):  # Causes can form a ring.
        if error is None:
            return
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _described(error: BaseException) -> str:
    message = str(error) if isinstance(error, _SAFE_TO_LOG) else "(withheld, as it may quote a player)"
    return f"{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}: {message}"
