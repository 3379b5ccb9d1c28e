"""The ledger with its guards, the read tables, and the tables kept outside the ledger."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _ledger()
    _read_tables()
    _working_tables()


def _ledger() -> None:
    position = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "ledger_entries",
        sa.Column("position", position, primary_key=True, autoincrement=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("subtrees", sa.LargeBinary, nullable=False),
        sa.Column("request_id", sa.String(64), nullable=False),
        sa.Column("request_step", sa.Integer, nullable=False),
        sa.Column("request_digest", sa.String(64), nullable=False),
        sa.UniqueConstraint("request_id", "request_step", name="one_answer_to_a_request"),
    )
    refuse = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
    op.execute(f"CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger_entries {refuse}")
    op.execute(f"CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger_entries {refuse}")
    # REPLACE deletes without firing the delete trigger, so inserts are guarded on every unique key.
    op.execute(
        f"""CREATE TRIGGER ledger_append_only BEFORE INSERT ON ledger_entries
        WHEN NEW.position IS NOT (SELECT coalesce(max(position) + 1, 0) FROM ledger_entries)
        OR EXISTS (
            SELECT 1 FROM ledger_entries
            WHERE request_id = NEW.request_id AND request_step = NEW.request_step
        ) {refuse}"""
    )


def _read_tables() -> None:
    op.create_table(
        "staff",
        sa.Column("username", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
    )
    op.create_table(
        "rule_versions",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("entry", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "gaming_tables",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("dealer", sa.Text, index=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "shifts",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.Integer, nullable=False, index=True),
        sa.Column("gaming_day", sa.Text, nullable=False, index=True),
        sa.Column("stage", sa.Text, nullable=False, index=True),
        sa.Column("closed_entry", sa.BigInteger, index=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "slips",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("shift", sa.Integer, nullable=False),
    )
    op.create_table(
        "rounds",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.Integer, nullable=False, index=True),
        sa.Column("shift", sa.Integer, nullable=False, index=True),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("dealer", sa.Text, nullable=False, index=True),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("opened_at", sa.Text, nullable=False, index=True),
        sa.Column("bets_entry", sa.BigInteger, nullable=False),
        sa.Column("end_entry", sa.BigInteger),
        sa.Column("ended_at", sa.Text),
        sa.Column("took_ms", sa.Integer),
    )
    op.create_table(
        "hands",
        sa.Column("round", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player", sa.Text),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("bet", sa.BigInteger, nullable=False),
        sa.Column("net", sa.BigInteger, nullable=False),
        sa.Index("hands_by_player", "player", "round"),
        sa.Index("hands_by_outcome", "outcome", "round"),
        sa.Index("hands_by_bet", "bet", "round"),
        sa.Index("hands_by_net", "net", "round"),
    )
    op.create_table(
        "journal",
        sa.Column("entry", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("type", sa.Text, nullable=False, index=True),
        sa.Column("time", sa.Text, nullable=False, index=True),
        sa.Column("exception", sa.Text),
        sa.Column("table_id", sa.Integer),
        sa.Column("shift", sa.Integer, index=True),
        sa.Column("round", sa.Integer, index=True),
    )


def _working_tables() -> None:
    op.create_table(
        "credentials",
        sa.Column("username", sa.Text, primary_key=True),
        sa.Column("password_hash", sa.Text, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("locked_until", sa.Text),
    )
    op.create_table(
        "sign_ins",
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("username", sa.Text, nullable=False, index=True),
        sa.Column("started_at", sa.Text, nullable=False),
        sa.Column("active_at", sa.Text, nullable=False),
    )
    op.create_table(
        "drafts",
        sa.Column("round", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
