"""Money and time in the casino's own currency, locale and time zone."""

import re
from datetime import date, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel import Locale, dates, numbers

from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.rules.money import major_units, parse_plain_amount

_MAX_CURRENCY_DIGITS = 4
# Typographic and full-width characters are read as their plain forms.
_TYPOGRAPHY = str.maketrans("’−￥＄，．０１２３４５６７８９", "'-¥$,.0123456789")


# Babel is slow, and a table shows the same few amounts dozens of times in each answer.
@lru_cache(maxsize=4096)
def _money(amount: int, digits: int, currency: str, locale: Locale) -> str:
    return numbers.format_currency(major_units(amount, digits), currency, locale=locale)


class Formats:
    def __init__(self, casino: CasinoFounded) -> None:
        if not 0 <= casino.currency_digits <= _MAX_CURRENCY_DIGITS:
            raise ValueError(f"no currency has {casino.currency_digits} decimals")
        self.currency = casino.currency
        self.digits = casino.currency_digits
        self.locale = Locale.parse(casino.locale)
        self.zone = ZoneInfo(casino.time_zone)
        self.symbol = numbers.get_currency_symbol(self.currency, self.locale)
        self.point = numbers.get_decimal_symbol(self.locale)

    def money(self, amount: int) -> str:
        return _money(amount, self.digits, self.currency, self.locale)

    def signed_money(self, amount: int) -> str:
        return ("+" if amount > 0 else "") + self.money(amount)

    def typed_amount(self, amount: int) -> str:
        """An amount as one would type it, for filling in a field."""
        return str(major_units(amount, self.digits)).replace(".", self.point)

    def count(self, number: int) -> str:
        return numbers.format_decimal(number, locale=self.locale)

    def percent(self, ratio: float, decimals: int = 2) -> str:
        return numbers.format_percent(ratio, f"#,##0.{'0' * decimals}%", locale=self.locale)

    def parse_amount(self, text: str) -> int:
        """Read an amount as typed. Group marks must stand where this locale puts them."""
        own_currency = f"{self.currency}|{re.escape(_plain(self.symbol))}"
        bare = re.sub(own_currency, " ", _plain(text), flags=re.I).strip()
        sign = "-" if bare.startswith("-") else "+"
        whole, _, decimals = bare.removeprefix(sign).partition(self.point)
        digits = self._ungrouped(whole.strip() or "0") if whole or decimals else None
        if digits is None or not re.fullmatch(f"[0-9]{{0,{self.digits}}}", decimals):
            raise RefusalError(
                Code.BAD_AMOUNT,
                f"{quoted(text.strip())} is not an amount in {self.currency}, which has "
                f"{self.digits or 'no'} decimals; write it like {self.money(125_050)}",
            )
        return parse_plain_amount(f"{sign.strip('+')}{digits}.{decimals}", self.digits)

    def parse_count(self, text: str) -> int:
        if (digits := self._ungrouped(_plain(text).strip())) is None:
            raise RefusalError(Code.BAD_NUMBER, f"{quoted(text)} is not a whole number")
        return int(digits)

    def _ungrouped(self, text: str) -> str | None:
        digits = re.sub("[^0-9]", "", text)
        if not 0 < len(digits) < 20:
            return None
        return digits if text in (digits, _plain(self.count(int(digits)))) else None

    def local(self, timestamp: str) -> datetime:
        return datetime.fromisoformat(timestamp).astimezone(self.zone)

    def day(self, day: date | str) -> str:
        when = date.fromisoformat(day) if isinstance(day, str) else day
        return dates.format_date(when, "medium", locale=self.locale)

    def clock_time(self, timestamp: str) -> str:
        return f"{self.local(timestamp):%H:%M:%S}"

    def moment(self, timestamp: str) -> str:
        """With the zone's name, which tells apart the two 01:30s when the clocks go back."""
        local = self.local(timestamp)
        return f"{self.day(local.date())} {local:%H:%M %Z}"


def _plain(text: str) -> str:
    return re.sub(r"\s", " ", text).translate(_TYPOGRAPHY)
