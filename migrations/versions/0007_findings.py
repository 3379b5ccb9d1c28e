"""The count of the audit's findings. The next open fills the counters in."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.drop_table("counters")
    op.create_table(
        "counters",
        sa.Column("read_version", TEXT, primary_key=True),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("controls", "last_round", "last_shift", "last_slip", "last_finding")
        ),
    )
