"""Passwords and sign-ins as the ledger records them, and wrong passwords by their source.

The next open fills the read tables in.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.drop_table("staff")
    op.create_table(
        "staff",
        sa.Column("username", TEXT, primary_key=True),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("role", TEXT, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("password_entry", sa.BigInteger, nullable=False),
        sa.Column("is_bound", sa.Boolean, nullable=False),
    )
    op.create_table(
        "open_sign_ins",
        sa.Column("token_hash", TEXT, primary_key=True),
        sa.Column("username", TEXT, nullable=False, index=True),
        sa.Column("entry", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "wrong_passwords",
        sa.Column("username", TEXT, primary_key=True),
        sa.Column("source", TEXT, primary_key=True),
        sa.Column("failures", sa.BigInteger, nullable=False),
        sa.Column("last_at", TEXT, nullable=False),
    )
    op.execute("UPDATE credentials SET failures = 0, locked_until = NULL")
    op.alter_column("credentials", "locked_until", new_column_name="failed_on")
