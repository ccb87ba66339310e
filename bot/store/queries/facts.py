"""Facts about the installation, by name."""

from sqlalchemy import Connection, select

from bot.store.schema import facts

COMMANDS = "commands"
"""A digest of the commands that Discord was last told of."""
SEALED_WITH = "sealed_with"
"""The fingerprint of every key that a stored value may need."""
SCOURING_OWED = "scouring_owed"
"""Present while deleted words may still be in SQLite's files."""


def recall(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(facts.c.value).filter_by(name=name))
    return value


def remember(connection: Connection, name: str, value: str | None) -> None:
    connection.execute(facts.delete().filter_by(name=name))
    if value is not None:
        connection.execute(facts.insert().values(name=name, value=value))
