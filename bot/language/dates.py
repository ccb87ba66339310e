"""Dates as the language writes them. They stand apart, since the pure rules may not know of time."""

from datetime import date, datetime

from babel.dates import format_date, format_time

from bot.language.catalogs import current


def long_date(day: date) -> str:
    """Such as "3 March 2026"."""
    return format_date(day, "long", current().locale)


def clock_time(moment: datetime) -> str:
    """Such as "21:05"."""
    return format_time(moment, "short", locale=current().locale)
