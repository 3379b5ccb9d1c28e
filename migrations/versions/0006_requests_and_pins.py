"""Requests that wait for signatures, and PINs."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "pins",
        sa.Column("username", TEXT, primary_key=True),
        sa.Column("pin_hash", TEXT, nullable=False),
        sa.Column("key_check", TEXT, nullable=False),
    )
    op.create_table(
        "waiting_requests",
        sa.Column("id", TEXT, primary_key=True),
        sa.Column("asked_at", TEXT, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
