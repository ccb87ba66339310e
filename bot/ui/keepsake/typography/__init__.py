"""Setting what players typed as a book would have it. The channel shows it as Discord does."""

from bot.ui.keepsake.typography.language import story_language, written_in
from bot.ui.keepsake.typography.paragraphs import book_tokens, is_scene_break, with_emoji_named
from bot.ui.keepsake.typography.quotes import curled

__all__ = ["book_tokens", "curled", "is_scene_break", "story_language", "with_emoji_named", "written_in"]
