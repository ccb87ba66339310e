"""A game's side threads, a server's settings and its open invitations."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _threads()
    _server_settings()
    _invitations()


def _threads() -> None:
    op.add_column("passages", sa.Column("thread_id", sa.BigInteger))
    op.create_index("passages_of_a_thread", "passages", ["table_id", "thread_id", "id"])
    op.create_table(
        "threads",
        sa.Column(
            "table_id", sa.BigInteger, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("thread_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("joined", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("confirmed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("read_to", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("unread_before", sa.BigInteger, index=True),
        sa.Column("played_to", sa.BigInteger, nullable=False, server_default="0"),
    )


def _server_settings() -> None:
    op.create_table(
        "server_settings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("tag_id", sa.BigInteger),
        sa.Column("role_ids", sa.String, nullable=False, server_default=""),
        sa.Column("language", sa.String(16)),
    )


def _invitations() -> None:
    op.create_table(
        "invitations",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("guild_id", sa.BigInteger, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("guest_id", sa.BigInteger, index=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
