"""Money and time in the casino's own currency, locale and time zone."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel import Locale, dates, numbers

from dealer_assist.errors import RefusalError, quoted
from dealer_assist.floor.model.events import CasinoFounded
from dealer_assist.rules.money import major_units, parse_plain_amount


class Formats:
    def __init__(self, casino: CasinoFounded) -> None:
        self.currency = casino.currency
        self.digits = casino.currency_digits
        self.locale = Locale.parse(casino.locale)
        self.zone = ZoneInfo(casino.time_zone)
        self.symbol = numbers.get_currency_symbol(self.currency, self.locale)
        self.point = numbers.get_decimal_symbol(self.locale)

    def money(self, amount: int) -> str:
        value = major_units(amount, self.digits)
        return numbers.format_currency(value, self.currency, locale=self.locale)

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
        bare = re.sub(
            f"{self.currency}|{re.escape(self.symbol)}", " ", text.replace("−", "-"), flags=re.I
        )
        found = re.fullmatch(
            rf"([-+]?)\s*((?:[0-9][0-9\s.,'’]{{0,30}}?)?)(?:{re.escape(self.point)}([0-9]*))?",
            bare.strip(),
        )
        if found and (found[2] or found[3]):
            whole = re.sub("[^0-9]", "", found[2])
            if whole == found[2] or _plain_marks(found[2]) == _plain_marks(self.count(int(whole))):
                sign = found[1].strip("+")
                decimals = f".{found[3]}" if found[3] else ""
                if len(found[3] or "") <= self.digits:
                    return parse_plain_amount(sign + whole + decimals, self.digits)
        raise RefusalError(
            "bad-amount",
            f"{quoted(text.strip())} is not an amount in {self.currency}, which has "
            f"{self.digits or 'no'} decimals; write it like {self.money(125_050)}",
        )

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


def _plain_marks(grouped: str) -> str:
    """People type a space or an apostrophe where the locale has a typographic one."""
    return re.sub(r"\s", " ", grouped).replace("’", "'")
