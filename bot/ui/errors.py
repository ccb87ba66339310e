"""What a user is told when something does not go through."""

import logging

from bot.games.protocol import Refusal
from bot.store.errors import Conflict, StorageError, Unconfirmed
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.text import plain

log = logging.getLogger(__name__)

NOT_SAVED = "I could not reach my storage, so nothing was changed. Try again in a moment."
PERHAPS_SAVED = (
    "I lost my storage just as I was saving, so I cannot tell whether that went through. "
    "In a moment, look at `/table show` before you try again."
)
NOT_SHOWN = "Discord would not take my answer. If this thread is locked, unlock it. Then try again."
BROKE = "Something went wrong on my side, and nothing was changed. The host's log has the details."
BROKE_AFTER_SAVING = "Your move is saved, but I could not show it. `/table show` brings the panel back."


def explain(error: Exception, *, committed: bool) -> str:
    """Markdown for the user. Logs what the host should know."""
    if isinstance(error, Refusal):
        return plain(str(error))
    if isinstance(error, StorageError | Conflict):
        log.warning("Storage failed: %s", error)
        unsaved = PERHAPS_SAVED if isinstance(error, Unconfirmed) else NOT_SAVED
        return BROKE_AFTER_SAVING if committed else unsaved
    if isinstance(error, DISCORD_FAILURES):
        log.warning("A request to Discord failed: %r", error)
        return BROKE_AFTER_SAVING if committed else NOT_SHOWN
    log.error("An interaction failed.", exc_info=error)
    return BROKE_AFTER_SAVING if committed else BROKE
