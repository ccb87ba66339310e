"""Passages, portraits, and what each player has chosen about their own posts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _table_id() -> sa.Column[int]:
    return sa.Column(
        "table_id", sa.BigInteger, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "passages",
        _table_id(),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("source", sa.String(8), nullable=False),
        sa.Column("left_out", sa.Boolean, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "portraits",
        _table_id(),
        sa.Column("character_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "writers",
        _table_id(),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
        sa.Column("keep", sa.Boolean),
        sa.Column("names", sa.LargeBinary, nullable=False),
    )
