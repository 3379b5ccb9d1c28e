"""Column types that hold and order the same values in SQLite and in PostgreSQL."""

from sqlalchemy import BigInteger, Dialect, Integer, Text, TypeDecorator


class _PostgresText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        # PostgreSQL refuses NUL. No stored text has one, so a search for it must just find nothing.
        return value and value.replace("\0", "\N{REPLACEMENT CHARACTER}")


NUMBER = BigInteger().with_variant(Integer, "sqlite")
"""64 bits in both."""
TEXT = Text().with_variant(_PostgresText(collation="C"), "postgresql")
"""Ordered by code point, whatever the database's locale."""
