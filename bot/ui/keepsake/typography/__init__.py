"""Setting what players typed as a book would have it. The channel shows it as Discord does."""

from bot.ui.keepsake.typography.language import story_language, written_in
from bot.ui.keepsake.typography.paragraphs import book_tokens
from bot.ui.keepsake.typography.quotes import curled

__all__ = ["book_tokens", "curled", "story_language", "written_in"]
