"""The story's SQL tables. A moment is given as the id that Discord would give a message then."""

from sqlalchemy import BigInteger, Boolean, Column, Index, String, Table, false

from bot.store.schema import metadata, sealed, table_id_column

_IMAGES_AT_ONCE = 8


def rows_at_once(table: Table, usual: int) -> int:
    """How many to read or delete in one go. A row with an image can be 600 KB."""
    return min(usual, _IMAGES_AT_ONCE) if "image" in table.columns else usual


passages = Table(
    "passages",
    metadata,
    table_id_column(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, index=True),
    Column("source", String(8), nullable=False),
    Column("left_out", Boolean, nullable=False),
    sealed("body"),
    Column("place", String(16), nullable=False, server_default="channel"),
    # The moment at which it got its present words.
    Column("written", BigInteger, nullable=False, server_default="0"),
    # Null unless it was written in a side thread.
    Column("thread_id", BigInteger),
    Index("passages_of_a_thread", "table_id", "thread_id", "id"),
)

portraits = Table(
    "portraits",
    metadata,
    table_id_column(),
    Column("character_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, index=True),
    sealed("image"),
    # The moment at which it was set, if that is known.
    Column("written", BigInteger),
)

# A posted picture that its writer chose for the book, or the book's cover.
pictures = Table(
    "pictures",
    metadata,
    table_id_column(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("passage_id", BigInteger),
    Column("user_id", BigInteger, index=True),
    sealed("name"),
    sealed("image"),
    Column("written", BigInteger, nullable=False),
)

# The title, a chapter's name, a pen name and the like. `Detail` says what the columns hold.
book_details = Table(
    "book_details",
    metadata,
    table_id_column(),
    Column("kind", String(16), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, index=True),
    sealed("text"),
    Column("written", BigInteger, nullable=False),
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

# A table with no row here has the defaults.
stories = Table(
    "stories",
    metadata,
    table_id_column(),
    # The newest message that gathering has read.
    Column("read_to", BigInteger, nullable=False, server_default="0"),
    # While the game is being read back to its start: how far that has come.
    Column("unread_before", BigInteger, index=True),
    # The time of the last interaction with the game, whether or not it was a move.
    Column("used_at", BigInteger, nullable=False, server_default="0"),
    # A proxy's post from before this moment may be by someone who has been erased.
    Column("proxies_from", BigInteger, nullable=False, server_default="0"),
    # Whether the log is as an earlier release wrote it, with prose inside its moves.
    Column("prose_in_log", Boolean, nullable=False, server_default=false()),
)

# A game's side threads, and those that could be. A lead can also add a channel as one.
threads = Table(
    "threads",
    metadata,
    table_id_column(),
    Column("thread_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    # A `ThreadStatus`.
    Column("status", String(16), nullable=False),
    # The moment at which it last joined.
    Column("joined", BigInteger, nullable=False, server_default="0"),
    # Whether it took a lead's confirmation, having other readers than the game's channel.
    Column("confirmed", Boolean, nullable=False, server_default=false()),
    # These two are as in `stories`.
    Column("read_to", BigInteger, nullable=False, server_default="0"),
    Column("unread_before", BigInteger, index=True),
    # The moment of the last post or interaction there by any of the game's players.
    Column("played_to", BigInteger, nullable=False, server_default="0"),
)

# The last moment at which a player is known to have been able to see a game's channel.
sightings = Table(
    "sightings",
    metadata,
    table_id_column(),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("seen_to", BigInteger, nullable=False),
)
