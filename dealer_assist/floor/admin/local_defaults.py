"""What suits a new casino's currency and country: its notes, chips, thresholds, cap and paper."""

import re
from importlib.resources import files

from babel import Locale, numbers
from babel.core import get_global
from msgspec import Struct

from dealer_assist.data_folder import SETTINGS_FILE
from dealer_assist.floor.events import CasinoFounded
from dealer_assist.rules.money import HIGHEST_CAP, MAX_MAJOR_UNITS
from dealer_assist.toml_files import read_toml

_CONFIG = files("dealer_assist.config")
# The United States with its territories, and Canada.
_LETTER_COUNTRIES = ("US", "AS", "GU", "MP", "PR", "VI", "CA")


class Currency(Struct, frozen=True, forbid_unknown_fields=True):
    """In major units."""

    notes: tuple[int, ...]
    chips: tuple[int, ...]
    threshold: int

    @property
    def max_amount(self) -> int:
        """A power of ten that is worth some millions of US dollars at the least."""
        cap: int = 10 ** (len(str(self.threshold)) + 5)
        return min(max(cap, MAX_MAJOR_UNITS), HIGHEST_CAP)


def listed_currencies() -> dict[str, Currency]:
    listed: dict[str, Currency] = read_toml(_CONFIG / "currencies.toml", dict[str, Currency])
    return listed


def currency_defaults(code: str) -> Currency:
    """For an unlisted currency, a guess: one without decimals has a unit of little worth."""
    unit = 1 if numbers.get_currency_precision(code) else 100
    guess = Currency(
        tuple(unit * each for each in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)),
        tuple(unit * each for each in (1, 5, 25, 100, 500, 1000)),
        unit * 100,
    )
    return listed_currencies().get(code, guess)


def country_of(time_zone: str) -> str | None:
    """None for a zone such as UTC."""
    zone = get_global("zone_aliases").get(time_zone, time_zone)
    country: str = get_global("zone_territories").get(zone, "ZZ")
    return None if country in ("001", "ZZ") else country


def shipped_settings() -> str:
    return (_CONFIG / SETTINGS_FILE).read_text(encoding="utf-8")


def local_settings(profile: CasinoFounded) -> str:
    """The shipped `casino.toml`, with the values that suit this casino."""
    currency, text = currency_defaults(profile.currency), shipped_settings()
    country = country_of(profile.time_zone) or Locale.parse(profile.locale).territory
    for key, value in {
        "chips": list(currency.chips),
        "notes": list(currency.notes),
        "variance_threshold": currency.threshold,
        "large_win": 10 * currency.threshold,
        "paper": '"Letter"' if country in _LETTER_COUNTRIES else '"A4"',
    }.items():
        text = re.sub(f"(?m)^{key} = .*$", f"{key} = {value}", text)
    cap = f"{profile.max_amount:,} {profile.currency}"
    return f"{text}\n# No amount may be over {cap}. The ledger's first entry fixes that.\n"
