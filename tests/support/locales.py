"""Casinos' formats in many locales."""

import pytest
from babel import Locale, localedata, numbers

from dealer_assist.floor.events import CasinoFounded
from dealer_assist.floor.formats import Formats

AMOUNTS = (0, 5, 50, 1000, 125_050, 12_345_678, 999_999_999)
_AWKWARD = "en_MO de_DE@euro de_CH fy_NL he_IL ar_AE mr_IN en_IN pt_CV da_DK bgn_PK ka_GE th_TH"
AWKWARD_THEN_ALL = [
    pytest.param(_AWKWARD.split(), id="awkward"),
    pytest.param(sorted(localedata.locale_identifiers()), id="all", marks=pytest.mark.slow),
]


def formats_in(locales):
    """Each locale with its country's currencies, and with no, two and three decimals."""
    for locale in locales:
        own = numbers.get_territory_currencies(Locale.parse(locale).territory or "US")
        for currency in dict.fromkeys((*own, "JPY", "USD", "BHD")):
            digits = numbers.get_currency_precision(currency)
            yield Formats(CasinoFounded("Casino", currency, digits, locale, "UTC", False))
