"""Money is an integer count of minor units. All amounts are parsed here."""

import re
from decimal import Decimal

from dealer_assist.errors import Code, RefusalError, quoted

MAX_MAJOR_UNITS = 1_000_000_000
"""The cap on any amount, unless a casino was founded with another."""
HIGHEST_CAP = 1_000_000_000_000
_PLAIN_AMOUNT = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")


def minor_units(amount: Decimal, digits: int, most: int = MAX_MAJOR_UNITS) -> int:
    """Convert exactly, or refuse. `digits` is the number of decimals in the currency."""
    if amount.copy_abs() > most:
        raise RefusalError(Code.BAD_AMOUNT, f"{quoted(amount)} is over {most:,}")
    rounded = amount.quantize(Decimal(1).scaleb(-digits))
    if rounded != amount:
        raise RefusalError(Code.BAD_AMOUNT, f"{quoted(amount)} has {_too_fine(digits)}")
    return int(rounded.scaleb(digits))


def parse_plain_amount(text: str, digits: int, most: int = MAX_MAJOR_UNITS) -> int:
    """Read digits with an optional point and sign, and nothing else."""
    text = text.strip()
    if not _PLAIN_AMOUNT.fullmatch(text):
        raise RefusalError(
            Code.BAD_AMOUNT,
            f"{quoted(text)} is not an amount; use digits and a point, as in 1250.50",
        )
    # 1.000 is a thousand in much of the world, so even zeros past the last decimal are refused.
    if len(text.partition(".")[2]) > digits:
        raise RefusalError(Code.BAD_AMOUNT, f"{quoted(text)} has {_too_fine(digits)}")
    return minor_units(Decimal(text), digits, most)


def _too_fine(digits: int) -> str:
    return f"more than {digits} decimals" if digits else "decimals, and this currency has none"


def major_units(amount: int, digits: int) -> Decimal:
    return Decimal(amount).scaleb(-digits)
