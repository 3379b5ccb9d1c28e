"""Calendar months of gaming days, written as 2026-10."""

import re
from datetime import date, timedelta

from dealer_assist.errors import Code, RefusalError, quoted

_MONTH = re.compile(r"(2[01][0-9]{2})[-/. ](0?[1-9]|1[0-2])")


def read_month(typed: str) -> str:
    if (parts := _MONTH.fullmatch(typed.strip())) is None:
        raise RefusalError(Code.BAD_DATE, f"{quoted(typed)} is not a month written like 2026-10")
    return f"{parts[1]}-{parts[2]:0>2}"


def month_of(day: date | str) -> str:
    return str(day)[:7]


def months_later(month: str, count: int) -> str:
    year, index = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + count, 12)
    return f"{year}-{index + 1:02}"


def first_day(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def last_day(month: str) -> date:
    return first_day(months_later(month, 1)) - timedelta(1)
