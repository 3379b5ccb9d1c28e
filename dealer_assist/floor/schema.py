"""The tables beside the ledger, as queries see them. Only the migrations create them."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Table, Text

from dealer_assist.ledger.store import metadata

# Read tables: written only by `projections`, and derivable from the entries alone.

staff = Table(
    "staff",
    metadata,
    Column("username", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("active", Boolean, nullable=False),
)
rule_versions = Table(
    "rule_versions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("entry", BigInteger, nullable=False),
)
gaming_tables = Table(
    "gaming_tables",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("dealer", Text, index=True),
    Column("state", LargeBinary, nullable=False),
)
shifts = Table(
    "shifts",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Integer, nullable=False, index=True),
    Column("settings", LargeBinary, nullable=False),
    Column("gaming_day", Text, nullable=False, index=True),
    Column("opened_at", Text, nullable=False),
    Column("opened_by", Text, nullable=False),
    Column("carry_in", BigInteger, nullable=False),
    Column("closed_at", Text),
    Column("closed_by", Text),
    Column("closed_entry", BigInteger, index=True),
    Column("carry_out", BigInteger),
)
rounds = Table(
    "rounds",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Integer, nullable=False, index=True),
    Column("shift", Integer, nullable=False, index=True),
    Column("rules", Text, nullable=False),
    Column("dealer", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("opened_at", Text, nullable=False),
    Column("bets_entry", BigInteger, nullable=False),
    Column("end_entry", BigInteger),
)
# Every entry but the bets and settlements that needed no approval.
journal = Table(
    "journal",
    metadata,
    Column("entry", BigInteger, primary_key=True, autoincrement=False),
    Column("type", Text, nullable=False, index=True),
    Column("time", Text, nullable=False),
    Column("table_id", Integer),
    Column("shift", Integer, index=True),
    Column("round", Integer, index=True),
)

# Working tables: secrets and half-entered cards, which must stay out of the ledger.

credentials = Table(
    "credentials",
    metadata,
    Column("username", Text, primary_key=True),
    Column("password_hash", Text, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("locked_until", Text),
)
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("username", Text, nullable=False, index=True),
    Column("active_at", Text, nullable=False),
)
drafts = Table(
    "drafts",
    metadata,
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
)
