"""What every keepsake shares: one HTML file with no scripts, which loads nothing and prints well."""

from bot.ui.keepsake.page import Moment, keepsake_page, moment_of

__all__ = ["Moment", "keepsake_page", "moment_of"]
