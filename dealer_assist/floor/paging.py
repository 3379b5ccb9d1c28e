"""One page of a query."""

from typing import TypeVar

from sqlalchemy import GenerativeSelect

from dealer_assist.floor.schema import MAX_NUMBER

Query = TypeVar("Query", bound=GenerativeSelect)


def paged(query: Query, count: int | None, skip: int) -> Query:
    """An offset reaches PostgreSQL as 32 bits, and a typed page number may give more."""
    return query.limit(count).offset(min(skip, MAX_NUMBER))
