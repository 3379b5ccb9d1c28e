"""The tables beside the ledger, as queries see them. Only the migrations create them."""

from sqlalchemy import BigInteger, Boolean, Column, Index, LargeBinary, Table

from dealer_assist.ledger.columns import NUMBER, TEXT
from dealer_assist.ledger.store import metadata

MAX_NUMBER = 2**31 - 1
"""No table, shift or round has a larger number, and the database takes none."""

# Read tables: written only by `read_tables.project`, and derivable from the entries alone.

counters = Table(
    "counters",
    metadata,
    Column("read_version", TEXT, primary_key=True),
    Column("controls", BigInteger, nullable=False),
    Column("last_round", BigInteger, nullable=False),
    Column("last_shift", BigInteger, nullable=False),
    Column("last_slip", BigInteger, nullable=False),
    Column("last_finding", BigInteger, nullable=False),
)
staff = Table(
    "staff",
    metadata,
    Column("username", TEXT, primary_key=True),
    Column("name", TEXT, nullable=False),
    Column("role", TEXT, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("password_entry", BigInteger, nullable=False),
    Column("is_bound", Boolean, nullable=False),
    Column("has_one_time_password", Boolean, nullable=False),
    Column("earlier_roles", TEXT, nullable=False),
)
# The role in which each person has had a part in a shift.
shift_roles = Table(
    "shift_roles",
    metadata,
    Column("shift", NUMBER, primary_key=True, autoincrement=False),
    Column("username", TEXT, primary_key=True),
    Column("role", TEXT, nullable=False),
)
open_sign_ins = Table(
    "open_sign_ins",
    metadata,
    Column("token_hash", TEXT, primary_key=True),
    Column("username", TEXT, nullable=False, index=True),
    Column("entry", BigInteger, nullable=False),
)
rule_versions = Table(
    "rule_versions",
    metadata,
    Column("digest", TEXT, primary_key=True),
    Column("game", TEXT, nullable=False),
    Column("entry", BigInteger, nullable=False),
)
gaming_tables = Table(
    "gaming_tables",
    metadata,
    Column("id", NUMBER, primary_key=True, autoincrement=False),
    Column("dealer", TEXT, index=True),
    Column("state", LargeBinary, nullable=False),
)
shifts = Table(
    "shifts",
    metadata,
    Column("number", NUMBER, primary_key=True, autoincrement=False),
    Column("table_id", NUMBER, nullable=False, index=True),
    Column("gaming_day", TEXT, nullable=False, index=True),
    Column("stage", TEXT, nullable=False, index=True),
    Column("closed_entry", BigInteger, index=True),
    Column("state", LargeBinary, nullable=False),
)
slips = Table(
    "slips",
    metadata,
    Column("number", NUMBER, primary_key=True, autoincrement=False),
    Column("shift", NUMBER, nullable=False),
)
rounds = Table(
    "rounds",
    metadata,
    Column("number", NUMBER, primary_key=True, autoincrement=False),
    Column("table_id", NUMBER, nullable=False, index=True),
    Column("shift", NUMBER, nullable=False, index=True),
    Column("rules", TEXT, nullable=False),
    Column("dealer", TEXT, nullable=False, index=True),
    Column("status", TEXT, nullable=False),
    Column("opened_at", TEXT, nullable=False, index=True),
    Column("bets_entry", BigInteger, nullable=False),
    Column("end_entry", BigInteger),
    Column("ended_at", TEXT),
    Column("took_ms", NUMBER),
)
hands = Table(
    "hands",
    metadata,
    Column("round", NUMBER, primary_key=True, autoincrement=False),
    Column("seat", NUMBER, primary_key=True, autoincrement=False),
    Column("player", TEXT),
    Column("outcome", TEXT, nullable=False),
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
    Column("type", TEXT, nullable=False, index=True),
    Column("time", TEXT, nullable=False, index=True),
    Column("exception", TEXT),
    Column("table_id", NUMBER),
    Column("shift", NUMBER, index=True),
    Column("round", NUMBER, index=True),
)
# The house-edge audit's running tallies. It writes them itself, apart from any entry.
edge_tallies = Table(
    "edge_tallies",
    metadata,
    Column("period", TEXT, primary_key=True),
    Column("last_round", BigInteger, primary_key=True, autoincrement=False),
    Column("as_of", BigInteger, nullable=False),
    Column("state", LargeBinary, nullable=False),
)

# Working tables: secrets and half-entered cards, which must stay out of the ledger.

credentials = Table(
    "credentials",
    metadata,
    Column("username", TEXT, primary_key=True),
    Column("password_hash", TEXT, nullable=False),
    Column("failures", NUMBER, nullable=False),
    # The gaming day on which `failures` were counted.
    Column("failed_on", TEXT),
)
wrong_passwords = Table(
    "wrong_passwords",
    metadata,
    Column("username", TEXT, primary_key=True),
    Column("source", TEXT, primary_key=True),
    Column("failures", BigInteger, nullable=False),
    Column("last_at", TEXT, nullable=False),
)
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("token_hash", TEXT, primary_key=True),
    Column("username", TEXT, nullable=False, index=True),
    Column("started_at", TEXT, nullable=False),
    Column("active_at", TEXT, nullable=False),
)
pins = Table(
    "pins",
    metadata,
    Column("username", TEXT, primary_key=True),
    Column("pin_hash", TEXT, nullable=False),
    # Tells a PIN that was set under another key or password from one that is mistyped.
    Column("key_check", TEXT, nullable=False),
)
waiting_requests = Table(
    "waiting_requests",
    metadata,
    Column("id", TEXT, primary_key=True),
    Column("asked_at", TEXT, nullable=False),
    Column("body", LargeBinary, nullable=False),
)
drafts = Table(
    "drafts",
    metadata,
    Column("round", NUMBER, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
)
# Once a casino has moved, its old database holds the last checkpoint here and takes no more.
seal = Table("seal", metadata, Column("checkpoint", LargeBinary, nullable=False))
