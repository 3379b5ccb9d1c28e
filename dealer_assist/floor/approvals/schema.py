"""The working tables of signing, as queries see them. Only the migrations create them."""

from sqlalchemy import Column, LargeBinary, Table

from dealer_assist.ledger.columns import TEXT
from dealer_assist.ledger.store import metadata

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
