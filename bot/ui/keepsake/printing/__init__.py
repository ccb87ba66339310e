"""The print edition: a volume as a PDF, which Typst sets in a child process from the manuscript as data."""

from bot.ui.keepsake.printing.installation import check_installed
from bot.ui.keepsake.printing.pdf_file import pdf

__all__ = ["check_installed", "pdf"]
