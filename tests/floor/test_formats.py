import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.floor.admin.founding import casino_profile
from dealer_assist.floor.formats import Formats
from tests.support.floor import refused


def formats_of(currency, locale):
    return Formats(casino_profile("Casino", currency, "UTC", locale))


US, GERMAN, FRENCH = (
    formats_of("USD", "en_US"),
    formats_of("EUR", "de_DE"),
    formats_of("EUR", "fr_FR"),
)
SWISS, JAPANESE = formats_of("CHF", "de_CH"), formats_of("JPY", "ja_JP")
OTHERS = [formats_of("INR", "en_IN"), formats_of("SEK", "sv_SE"), formats_of("BHD", "en_001")]


@pytest.mark.parametrize(
    ("formats", "typed", "minor"),
    [
        *((US, typed, 2500) for typed in ("25", " 25 ", "$25", "$ 25.00", "25 usd", "25.", "+25")),
        (US, "1,000", 100_000),
        (US, "19.99", 1999),
        (US, ".5", 50),
        (US, "-$75.63", -7563),
        (GERMAN, "1.000,50", 100_050),
        (GERMAN, "1.000", 100_000),
        (GERMAN, "1,50 €", 150),
        (FRENCH, "1 000,50", 100_050),
        (SWISS, "1'000.50", 100_050),
        (JAPANESE, "￥1,000", 1000),
        (JAPANESE, "¥1,000", 1000),
        (JAPANESE, "１０００", 1000),
    ],
)
def test_an_amount_is_read_by_the_casinos_locale(formats, typed, minor):
    assert formats.parse_amount(typed) == minor


@pytest.mark.parametrize(
    ("formats", "typed"),
    [
        *(
            (US, typed)
            for typed in ("1,50", "1.000,50", "1.000", "£25", "", "$", ".", "2 5", "2$5", "0,100")
        ),
        *(
            (US, typed)
            for typed in ("1e3", "NaN", "1_000", "--5", "5-", "5²", "9" * 5000, "1000000001")
        ),
        (GERMAN, "1,000"),
        (GERMAN, "1.50"),
        (GERMAN, "$25"),
        (JAPANESE, "10.5"),
    ],
)
def test_any_other_amount_is_refused_with_the_cause(formats, typed):
    with refused("bad-amount", "write it like|is over"):
        formats.parse_amount(typed)


@pytest.mark.parametrize(
    "formats", [US, GERMAN, FRENCH, SWISS, JAPANESE, *OTHERS], ids=lambda each: str(each.locale)
)
@given(amount=st.integers(-(10**9), 10**9))
def test_whatever_is_shown_can_be_typed_back(formats, amount):
    assert formats.parse_amount(formats.money(amount)) == amount
    assert formats.parse_amount(formats.typed_amount(amount)) == amount
