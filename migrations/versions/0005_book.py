"""The pictures in a book, and what its writers have named it."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _table_id() -> sa.Column[int]:
    return sa.Column(
        "table_id", sa.BigInteger, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "pictures",
        _table_id(),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("passage_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("name", sa.LargeBinary, nullable=False),
        sa.Column("image", sa.LargeBinary, nullable=False),
        sa.Column("written", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "book_details",
        _table_id(),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("text", sa.LargeBinary, nullable=False),
        sa.Column("written", sa.BigInteger, nullable=False),
    )
