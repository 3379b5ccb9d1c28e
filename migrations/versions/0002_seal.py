"""The mark of a database whose casino has moved to another."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("seal", sa.Column("checkpoint", sa.LargeBinary, nullable=False))
