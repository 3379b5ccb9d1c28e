"""One-time passwords, earlier roles, and the role in which each person worked a shift.

The next open fills the read tables in.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")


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
        sa.Column("has_one_time_password", sa.Boolean, nullable=False),
        sa.Column("earlier_roles", TEXT, nullable=False),
    )
    op.create_table(
        "shift_roles",
        sa.Column("shift", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("username", TEXT, primary_key=True),
        sa.Column("role", TEXT, nullable=False),
    )
