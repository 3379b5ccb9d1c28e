"""The ledger with its guards, the read tables, and the tables kept outside the ledger."""

import sqlalchemy as sa
from alembic import op

from dealer_assist.ledger.postgres_guards import install_triggers

revision = "0001"
down_revision = None

NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _ledger()
    _read_tables()
    _working_tables()


def _ledger() -> None:
    op.create_table(
        "ledger_entries",
        sa.Column("position", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("subtrees", sa.LargeBinary, nullable=False),
        sa.Column("request_id", sa.String(64), nullable=False),
        sa.Column("request_step", NUMBER, nullable=False),
        sa.Column("request_digest", sa.String(64), nullable=False),
        sa.UniqueConstraint("request_id", "request_step", name="one_answer_to_a_request"),
    )
    if op.get_bind().dialect.name == "postgresql":
        install_triggers(op.get_bind())
    else:
        _sqlite_triggers()


def _sqlite_triggers() -> None:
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
        sa.Column("username", TEXT, primary_key=True),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("role", TEXT, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
    )
    op.create_table(
        "rule_versions",
        sa.Column("digest", TEXT, primary_key=True),
        sa.Column("game", TEXT, nullable=False),
        sa.Column("entry", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "gaming_tables",
        sa.Column("id", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("dealer", TEXT, index=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "shifts",
        sa.Column("number", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("table_id", NUMBER, nullable=False, index=True),
        sa.Column("gaming_day", TEXT, nullable=False, index=True),
        sa.Column("stage", TEXT, nullable=False, index=True),
        sa.Column("closed_entry", sa.BigInteger, index=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "slips",
        sa.Column("number", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("shift", NUMBER, nullable=False),
    )
    op.create_table(
        "rounds",
        sa.Column("number", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("table_id", NUMBER, nullable=False, index=True),
        sa.Column("shift", NUMBER, nullable=False, index=True),
        sa.Column("rules", TEXT, nullable=False),
        sa.Column("dealer", TEXT, nullable=False, index=True),
        sa.Column("status", TEXT, nullable=False),
        sa.Column("opened_at", TEXT, nullable=False, index=True),
        sa.Column("bets_entry", sa.BigInteger, nullable=False),
        sa.Column("end_entry", sa.BigInteger),
        sa.Column("ended_at", TEXT),
        sa.Column("took_ms", NUMBER),
    )
    op.create_table(
        "hands",
        sa.Column("round", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("seat", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("player", TEXT),
        sa.Column("outcome", TEXT, nullable=False),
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
        sa.Column("type", TEXT, nullable=False, index=True),
        sa.Column("time", TEXT, nullable=False, index=True),
        sa.Column("exception", TEXT),
        sa.Column("table_id", NUMBER),
        sa.Column("shift", NUMBER, index=True),
        sa.Column("round", NUMBER, index=True),
    )


def _working_tables() -> None:
    op.create_table(
        "credentials",
        sa.Column("username", TEXT, primary_key=True),
        sa.Column("password_hash", TEXT, nullable=False),
        sa.Column("failures", NUMBER, nullable=False),
        sa.Column("locked_until", TEXT),
    )
    op.create_table(
        "sign_ins",
        sa.Column("token_hash", TEXT, primary_key=True),
        sa.Column("username", TEXT, nullable=False, index=True),
        sa.Column("started_at", TEXT, nullable=False),
        sa.Column("active_at", TEXT, nullable=False),
    )
    op.create_table(
        "drafts",
        sa.Column("round", NUMBER, primary_key=True, autoincrement=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
