"""Money and time in the casino's own currency, locale and time zone."""

import re
import zoneinfo
from collections.abc import Callable
from copy import copy
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Self

import tzdata
from babel import Locale, UnknownLocaleError, dates, numbers

from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.rules.money import major_units, parse_plain_amount

# A system's own time-zone files would win over tzdata's, and their age is unknown.
zoneinfo.reset_tzpath(())
ZONE_RULES: str = tzdata.IANA_VERSION

_MAX_CURRENCY_DIGITS = 4
_LAKHS = (3, 2)
_WORLD_ENGLISH = Locale("en", "001")
_INVISIBLE = dict.fromkeys(map(ord, "\u061c\u200b\u200e\u200f\u2066\u2067\u2068\u2069"))
# Typographic, full-width and Arabic characters are read as their plain forms.
_TYPOGRAPHY = _INVISIBLE | str.maketrans(
    "’−￥＄，．\u066b\u060c\u2e41０１２３４５６７８９٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹",
    "'-¥$,..,," + "0123456789" * 3,
)
# Thousands or lakhs, once each group mark is a space. The terminal's amounts.js has the same.
_GROUPED = re.compile("[1-9]([0-9]{0,2}( [0-9]{3})+|[0-9]?( [0-9]{2})+ [0-9]{3})")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


class Formats:
    """Any amount or count that this writes, it reads back. The locale never makes it fail."""

    def __init__(self, casino: CasinoFounded) -> None:
        if not 0 <= casino.currency_digits <= _MAX_CURRENCY_DIGITS:
            raise ValueError(f"no currency has {casino.currency_digits} decimals")
        self.currency = casino.currency
        self.digits = casino.currency_digits
        self.max_amount = casino.max_amount
        self.zone = zoneinfo.ZoneInfo(casino.time_zone)
        self.locale, date_locale = _known_locales(casino.locale)
        self._date_locale: Locale | None = date_locale
        self._month_locale: Locale | None = date_locale
        symbol = numbers.get_currency_symbol(self.currency, self.locale)
        # Cape Verde's own symbol is an invisible character.
        self.symbol = symbol if _plain(symbol) else self.currency
        self.point = numbers.get_decimal_symbol(self.locale).translate(_TYPOGRAPHY)
        self.group = numbers.get_group_symbol(self.locale).translate(_TYPOGRAPHY)
        self._marks = str.maketrans({".": self.point, ",": self.group})
        pattern = self.locale.currency_formats["standard"]
        self._money_in_lakhs = pattern.grouping == _LAKHS
        self._numbers_in_lakhs = self.locale.decimal_formats[None].grouping == _LAKHS
        # The screens run from left to right, so a symbol that does not must not draw digits in.
        symbol = self.symbol + "\u200e" * bool(_RIGHT_TO_LEFT.search(self.symbol))
        self._patterns = [
            f"{before}#{after}".translate(_INVISIBLE)
            for before, after in zip(pattern.prefix, pattern.suffix, strict=True)
        ]
        self._layouts = [each.replace("¤", symbol) for each in self._patterns]

    def limited_to(self, can_print: Callable[[str], bool]) -> Self:
        """With the currency's code and ISO dates, where the locale's own cannot be printed."""
        limited = copy(self)
        if not can_print(self.symbol):
            limited.symbol = self.currency
            spaced = (
                each.replace("¤#", "¤\xa0#").replace("#¤", "#\xa0¤") for each in self._patterns
            )
            limited._layouts = [each.replace("¤", self.currency) for each in spaced]
        if not all(can_print(self.day(date(2000, month, 1))) for month in range(1, 13)):
            limited._date_locale = None
        if not all(can_print(self.month(f"2000-{month:02}")) for month in range(1, 13)):
            limited._month_locale = None
        return limited

    def for_scripts(self) -> dict[str, str | int]:
        """What a page's script needs to read and write amounts as the server does."""
        return {
            "symbol": self.symbol,
            "digits": self.digits,
            "point": self.point,
            "group": self.group,
            "lakhs": self._money_in_lakhs,
            "layout": self._layouts[0],
        }

    def money(self, amount: int) -> str:
        size = major_units(abs(amount), self.digits)
        return self._as_money(_in_english(size, self.digits, self._money_in_lakhs), amount)

    def signed_money(self, amount: int) -> str:
        return ("+" if amount > 0 else "") + self.money(amount)

    def short_money(self, amount: int) -> str:
        """Rounded, as in £1.25K, for the axis of a chart."""
        size = major_units(abs(amount), self.digits)
        figure = numbers.format_compact_decimal(size, locale="en", fraction_digits=2)
        return self._as_money(figure, amount)

    def _as_money(self, figure: str, amount: int) -> str:
        return self._layouts[amount < 0].replace("#", figure.translate(self._marks))

    def typed_amount(self, amount: int) -> str:
        """An amount as one would type it, for filling in a field."""
        return str(major_units(amount, self.digits)).replace(".", self.point)

    def decimal(self, number: Decimal, decimals: int) -> str:
        return _in_english(number, decimals, self._numbers_in_lakhs).translate(self._marks)

    def count(self, number: int) -> str:
        return self.decimal(Decimal(number), 0)

    def percent(self, ratio: float, decimals: int = 2) -> str:
        return f"{self.decimal(Decimal(str(ratio)) * 100, decimals)}%"

    def points(self, tenths: int) -> str:
        """Tenths of a percent, without the percent sign."""
        return self.decimal(Decimal(tenths) / 10, 1)

    def parse_points(self, text: str) -> int:
        """In tenths. A percentage has no thousands, so a point and a comma mean the same."""
        parts = re.fullmatch(r"([+-]?[0-9]{1,3})(?:[.,]([0-9]?)0?)? ?%?", _plain(text))
        if parts is None:
            message = (
                f"{quoted(text)} is not a percentage of up to three digits and one decimal, "
                f"written like {self.points(125)}"
            )
            raise RefusalError(Code.BAD_NUMBER, message)
        return int(parts[1] + (parts[2] or "0"))

    def parse_amount(self, text: str) -> int:
        """Read an amount as typed. Group marks must stand where thousands or lakhs put them."""
        sign, figure = self._sign_and_figure(_plain(text))
        whole, _, decimals = figure.partition(self.point)
        digits = self._ungrouped(whole or "0") if whole or decimals else None
        if digits is None or not re.fullmatch(f"[0-9]{{0,{self.digits}}}", decimals):
            raise RefusalError(
                Code.BAD_AMOUNT,
                f"{quoted(text.strip())} is not an amount in {self.currency}, which has "
                f"{self.digits or 'no'} decimals; write it like {self.money(125_050)}",
            )
        return parse_plain_amount(f"{sign}{digits}.{decimals}", self.digits, self.max_amount)

    def _sign_and_figure(self, text: str) -> tuple[str, str]:
        """Take the sign and the casino's own currency off the ends. No figure, if they are odd."""
        names = sorted({self.currency, _plain(self.symbol)}, key=len, reverse=True)
        currency = "|".join(map(re.escape, names))
        # Frisian puts its minus last. "Rs.50" may be fifty rupees or a half, and "5k" five kwacha
        # or five thousand, so they are refused.
        last_sign = "(?<=[0-9])-|" * self._patterns[1].endswith("-")
        parts = re.fullmatch(
            rf"([+-]?) ?(?:{currency})? ?([+-]?) ?((?:[0-9]|(?<![^\W\d])[.,])[0-9.,' ]*?)"
            rf"({last_sign})(?![km]$) ?(?:{currency})?",
            text,
            re.IGNORECASE,
        )
        if parts is None or len(sign := parts[1] + parts[2] + parts[4]) > 1:
            return "", ""
        return sign.strip("+"), parts[3]

    def parse_count(self, text: str) -> int:
        if (digits := self._ungrouped(_plain(text))) is None:
            raise RefusalError(Code.BAD_NUMBER, f"{quoted(text)} is not a whole number")
        return int(digits)

    def _ungrouped(self, text: str) -> str | None:
        spaced = text.replace(self.group, " ").replace("'", " ")
        digits = spaced.replace(" ", "") if _GROUPED.fullmatch(spaced) else text
        return digits if re.fullmatch("[0-9]{1,19}", digits) else None

    def local(self, timestamp: str) -> datetime:
        return datetime.fromisoformat(timestamp).astimezone(self.zone)

    def day(self, day: date | str) -> str:
        when = date.fromisoformat(day) if isinstance(day, str) else day
        if self._date_locale is None:
            return when.isoformat()
        return dates.format_date(when, "medium", locale=self._date_locale).translate(_INVISIBLE)

    def month(self, month: str) -> str:
        if self._month_locale is None:
            return month
        first = date.fromisoformat(f"{month}-01")
        return dates.format_skeleton("yMMMM", first, locale=self._month_locale).translate(
            _INVISIBLE
        )

    def clock_time(self, timestamp: str) -> str:
        return f"{self.local(timestamp):%H:%M:%S}"

    def moment(self, timestamp: str) -> str:
        """With the zone's name, which tells apart the two 01:30s when the clocks go back."""
        local = self.local(timestamp)
        return f"{self.day(local.date())} {local:%H:%M %Z}"


def _known_locales(name: str) -> tuple[Locale, Locale]:
    """The locales for numbers and for dates.

    Babel's releases know different locales. For one that this release lacks, numbers follow
    its country, so that the decimal mark stays what the staff type, and dates are in English.
    """
    if own := _find_locale(name):
        return own, own
    country = re.search("_[A-Z]{2}(?![A-Za-z])", name)
    return (country and _find_locale(f"und{country[0]}")) or _WORLD_ENGLISH, _WORLD_ENGLISH


def _find_locale(name: str) -> Locale | None:
    try:
        return Locale.parse(name)
    except (UnknownLocaleError, ValueError):
        return None


# Babel is slow, and a table shows the same few amounts dozens of times in each answer.
@lru_cache(maxsize=4096)
def _in_english(number: Decimal, decimals: int, lakhs: bool) -> str:
    """The caller puts in the locale's marks: Babel drops a pair of Swiss apostrophes as quotes."""
    pattern = ("#,##,##0" if lakhs else "#,##0") + f".{'0' * decimals}".rstrip(".")
    # Adding 0 turns a negative zero into a plain one.
    return numbers.format_decimal(round(number, decimals) + 0, pattern, locale="en")


def _plain(text: str) -> str:
    return " ".join(text.translate(_TYPOGRAPHY).split())
