"""The casino's counters, and the version of its read tables. The next open fills them in."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "counters",
        sa.Column("read_version", TEXT, primary_key=True),
        sa.Column("controls", sa.BigInteger, nullable=False),
        sa.Column("last_round", sa.BigInteger, nullable=False),
        sa.Column("last_shift", sa.BigInteger, nullable=False),
        sa.Column("last_slip", sa.BigInteger, nullable=False),
    )
