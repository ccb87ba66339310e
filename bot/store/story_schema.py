"""The story's SQL tables. They are not part of any move, so undo never touches them."""

from sqlalchemy import BigInteger, Boolean, Column, String, Table

from bot.store.schema import metadata, sealed, table_id_column

# A passage's id is its message's, so the key's order is the order of writing.
passages = Table(
    "passages",
    metadata,
    table_id_column(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, index=True),
    Column("source", String(8), nullable=False),
    Column("left_out", Boolean, nullable=False),
    sealed("body"),
)

portraits = Table(
    "portraits",
    metadata,
    table_id_column(),
    Column("character_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, index=True),
    sealed("image"),
)

# A player's consent, which is null until they answer, and the proxy names that they have claimed.
writers = Table(
    "writers",
    metadata,
    table_id_column(),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("keep", Boolean),
    sealed("names"),
)
