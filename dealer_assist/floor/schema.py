"""The tables beside the ledger, as queries see them. Only the migrations create them."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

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
    Column("gaming_day", Text, nullable=False, index=True),
    Column("stage", Text, nullable=False, index=True),
    Column("closed_entry", BigInteger, index=True),
    Column("state", LargeBinary, nullable=False),
)
slips = Table(
    "slips",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("shift", Integer, nullable=False),
)
rounds = Table(
    "rounds",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Integer, nullable=False, index=True),
    Column("shift", Integer, nullable=False, index=True),
    Column("rules", Text, nullable=False),
    Column("dealer", Text, nullable=False, index=True),
    Column("status", Text, nullable=False),
    Column("opened_at", Text, nullable=False, index=True),
    Column("bets_entry", BigInteger, nullable=False),
    Column("end_entry", BigInteger),
    Column("ended_at", Text),
    Column("took_ms", Integer),
)
hands = Table(
    "hands",
    metadata,
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player", Text),
    Column("outcome", Text, nullable=False),
    Column("bet", BigInteger, nullable=False),
    Column("net", BigInteger, nullable=False),
    Index("hands_by_player", "player", "round"),
    Index("hands_by_outcome", "outcome", "round"),
    Index("hands_by_bet", "bet", "round"),
    Index("hands_by_net", "net", "round"),
)
# Every entry but the bets and settlements that were no exception.
journal = Table(
    "journal",
    metadata,
    Column("entry", BigInteger, primary_key=True, autoincrement=False),
    Column("type", Text, nullable=False, index=True),
    Column("time", Text, nullable=False, index=True),
    Column("exception", Text),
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
    Column("started_at", Text, nullable=False),
    Column("active_at", Text, nullable=False),
)
drafts = Table(
    "drafts",
    metadata,
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
)
