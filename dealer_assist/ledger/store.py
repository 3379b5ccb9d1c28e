"""The table of entries. Each row keeps an entry's exact bytes and its part of the tree."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
    bindparam,
    func,
    select,
    text,
)

from dealer_assist.ledger import postgres_guards
from dealer_assist.ledger.columns import NUMBER
from dealer_assist.ledger.merkle import (
    HASH_BYTES,
    Tree,
    consistency_path,
    peaks_of,
    proves_consistency,
)

metadata = MetaData()

entries = Table(
    "ledger_entries",
    metadata,
    Column("position", NUMBER, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
    Column("subtrees", LargeBinary, nullable=False),
    Column("request_id", String(64), nullable=False),
    Column("request_step", NUMBER, nullable=False),
    Column("request_digest", String(64), nullable=False),
    UniqueConstraint("request_id", "request_step", name="one_answer_to_a_request"),
)

GUARDS = frozenset({"ledger_no_update", "ledger_no_delete", "ledger_append_only"})

_LAST_POSITION = select(func.max(entries.c.position))
# The casts keep the bytes readable when someone has put text in their place.
_BODY_BYTES = entries.c.body.cast(LargeBinary)
_SUBTREE_BYTES = entries.c.subtrees.cast(LargeBinary)
_BODY = select(_BODY_BYTES).where(entries.c.position == bindparam("position"))
_SUBTREES = select(entries.c.position, _SUBTREE_BYTES).where(
    entries.c.position.in_(bindparam("positions", expanding=True))
)
_ANSWER = (
    select(entries.c.body, entries.c.request_digest)
    .where(entries.c.request_id == bindparam("request_id"))
    .order_by(entries.c.request_step.desc())
    .limit(1)
)


class Answer(NamedTuple):
    body: bytes
    request_digest: str


class StoredEntry(NamedTuple):
    position: int
    body: bytes
    subtrees: bytes
    request_id: str
    request_step: int


class Definition(NamedTuple):
    kind: str
    name: str
    table: str
    sql: str


class Appender:
    """Appends the entries of one request, inside a transaction that holds the write lock."""

    def __init__(self, connection: Connection, request_id: str, request_digest: str) -> None:
        self._connection = connection
        self._request = {"request_id": request_id, "request_digest": request_digest}
        self._tree = load_tree(connection)
        self._first_index = self._tree.size

    @property
    def next_index(self) -> int:
        return self._tree.size

    def append(self, body: bytes) -> None:
        position = self.next_index
        row = {
            "position": position,
            "body": body,
            "subtrees": self._tree.append(body),
            "request_step": position - self._first_index,
        }
        self._connection.execute(entries.insert(), row | self._request)


def ledger_size(connection: Connection) -> int:
    last: int | None = connection.scalar(_LAST_POSITION)
    return 0 if last is None else last + 1


def load_tree(connection: Connection) -> Tree:
    return _tree_over(connection, range(ledger_size(connection)))


def root_at(connection: Connection, size: int) -> bytes | None:
    """The root over the first `size` entries, or None if the ledger is shorter."""
    return _tree_over(connection, range(size)).root() if size <= ledger_size(connection) else None


def hashes_of(connection: Connection, spans: Iterable[range]) -> list[bytes]:
    """The stored hash of each range of leaves in a proof's path."""
    return [_tree_over(connection, span).root() for span in spans]


def extends(connection: Connection, size: int, root: bytes) -> bool:
    """Whether the stored tree provably grew from the tree of that size and root."""
    tree = load_tree(connection)
    if size > tree.size:
        return False
    proof = hashes_of(connection, consistency_path(size, tree.size))
    return proves_consistency(size, root, tree.size, proof, tree.root())


def _tree_over(connection: Connection, span: range) -> Tree:
    heights = {span.start + last: height for last, height in peaks_of(len(span))}
    rows = sorted(connection.execute(_SUBTREES, {"positions": list(heights)}))
    return Tree(
        len(span),
        [subtrees[heights[position] * HASH_BYTES :][:HASH_BYTES] for position, subtrees in rows],
    )


def answer_to(connection: Connection, request_id: str) -> Answer | None:
    """The last entry that a request wrote, if it has been seen before."""
    row = connection.execute(_ANSWER, {"request_id": request_id}).first()
    return Answer(*row) if row else None


def body_at(connection: Connection, index: int) -> bytes | None:
    return connection.scalar(_BODY, {"position": index})


def scan(connection: Connection) -> Iterator[StoredEntry]:
    request = (entries.c.request_id, entries.c.request_step)
    query = select(entries.c.position, _BODY_BYTES, _SUBTREE_BYTES, *request)
    for row in connection.execute(
        query.order_by(entries.c.position).execution_options(yield_per=1000)
    ):
        yield StoredEntry(*row)


def definitions(connection: Connection) -> list[Definition]:
    """SQLite's tables, indexes and triggers, in the order in which they were made."""
    query = "SELECT type, name, tbl_name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY rowid"
    return [Definition(*row) for row in connection.execute(text(query))]


def is_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def triggers(connection: Connection) -> dict[str, str]:
    if is_postgres(connection):
        return postgres_guards.found_triggers(connection)
    return {each.name: each.sql for each in definitions(connection) if each.kind == "trigger"}


def missing_guards(connection: Connection) -> list[str]:
    guards = postgres_guards.right_triggers().keys() if is_postgres(connection) else GUARDS
    return sorted(guards - triggers(connection).keys())
