from decimal import Decimal

import pytest

from dealer_assist.errors import RefusalError
from dealer_assist.rules.cards import (
    CARD_TEXT,
    cards_text,
    parse_cards,
    parse_setting,
    setting_text,
)
from dealer_assist.rules.money import minor_units, parse_plain_amount


@pytest.mark.parametrize(
    "typed",
    [
        "As Td Jk",
        "as td jk",
        "AS 10D JOKER",
        "AsTdJk",
        "As10dJoker",
        "A♠ 10♦ Jk",
        "A♠\ufe0f10♦\ufe0fjk",
        " As,Td , Jk,",
        "As-Td-Jk",
        "As\u00a0Td\tJk",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert cards_text(parse_cards(typed)) == "As Td Jk"


@pytest.mark.parametrize("typed", ["1s", "11s", "A", "sA", "Ax", "A s", "As;Kd", "Aſ", "A♤", "As?"])
def test_anything_else_is_refused_never_guessed(typed):
    with pytest.raises(RefusalError, match="is not a card") as refusal:
        parse_cards(typed)
    assert refusal.value.code == "unknown-card"


def test_every_card_reads_back_from_its_text():
    assert parse_cards(" ".join(CARD_TEXT)) == tuple(range(53))


def test_a_slash_separates_hands():
    assert setting_text(parse_setting("as6s3d/ac,5h /Ad")) == "As 6s 3d / Ac 5h / Ad"


@pytest.mark.parametrize(
    ("typed", "minor"),
    [("19.99", 1999), ("0.29", 29), (" 5 ", 500), ("5.5", 550), (".5", 50), ("1000000000", 10**11)],
)
def test_money_is_whole_minor_units(typed, minor):
    assert parse_plain_amount(typed, 2) == minor


@pytest.mark.parametrize(
    "typed",
    ["", "1.005", "1.000", "1,50", "1e3", "NaN", "1_000", "١٢", "1000000000.01", "9" * 5000],
)
def test_an_amount_is_never_rounded_or_guessed(typed):
    with pytest.raises(RefusalError) as refusal:
        parse_plain_amount(typed, 2)
    assert refusal.value.code == "bad-amount"


@pytest.mark.parametrize("number", ["1e999999999", "1e-999999999", "1." + "0" * 40 + "1"])
def test_extreme_numbers_are_refused_without_arithmetic(number):
    with pytest.raises(RefusalError):
        minor_units(Decimal(number), 2)
