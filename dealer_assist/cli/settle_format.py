"""One line of the `settle` format in, one answer out.

Each kind of fault is looked for across the whole line before the next kind, because the
format promises the first code that applies.
"""

import json
from collections.abc import Mapping, Set
from decimal import Decimal, InvalidOperation
from typing import Any

from dealer_assist.catalog import find_game
from dealer_assist.errors import Code, RefusalError, quoted, refusals_about
from dealer_assist.rules.cards import Setting, parse_setting
from dealer_assist.rules.games import BANK, MAX_SEATS, Game, Hands, Terms
from dealer_assist.rules.money import major_units, minor_units, parse_plain_amount
from dealer_assist.rules.rounds import settle
from dealer_assist.rules.shoe import holder_name

Json = dict[str, Any]
_DIGITS = 2


def settle_line(games: Mapping[str, Game], line: str) -> Json:
    round_ = _read_object(line)
    _check_shape(round_, {"game", "seats"}, {"banker", "stake", "carry"}, {"bet"})
    game = find_game(games, round_["game"])
    _check_keys_of(game, round_)
    seats = _seats(game, round_)
    terms = _terms(game, round_, seats)
    texts = {number: seat["cards"] for number, seat in seats.items()}
    settings = _settings({BANK: round_["banker"]} | texts if game.has_bank else texts)
    showdown = settle(game, terms, Hands(settings, ()), {})
    answers = []
    for number, (outcome, net, _) in showdown.seats.items():
        why = [each.reason for each in game.reasons(showdown, number)]
        answers.append(
            {"seat": number}
            | ({"outcome": outcome} if game.has_bank else {})
            | {"net": _money(net), "reasons": why or [f"foul: {game.foul(settings[number])}"]}
        )
    if game.has_bank:
        banker_net = -sum(each.net for each in showdown.seats.values())
        return {"seats": answers, "banker_net": _money(banker_net)}
    carry = {name: _money(amount) for name, amount in showdown.carry.items()}
    return {"seats": answers, "carry": carry}


def _check_keys_of(game: Game, round_: Json) -> None:
    if game.has_fixed_stake:
        _check_shape(round_, {"game", "seats", "stake"}, {"carry"}, set())
        _check_keys(round_.get("carry", {}), "`carry`", set(), set(game.stakes))
    else:
        _check_keys(round_, "the round", {"game", "seats", "banker"})
        for seat in round_["seats"]:
            _check_keys(seat, "a seat", {"seat", "cards", "bet"})


def _terms(game: Game, round_: Json, seats: dict[int, Json]) -> Terms:
    if not game.has_fixed_stake:
        bets = {
            number: _amount(each["bet"], f"seat {number}: bet") for number, each in seats.items()
        }
        # The format gives the bank's cards as they were set, so it counts as a player's bank.
        return Terms(bets, banker_seat=BANK, stake=0, carry={})
    stake = _amount(round_["stake"], "stake")
    carry = {
        name: _amount(amount, f"carry: {name}", least=0)
        for name, amount in round_.get("carry", {}).items()
    }
    return Terms(dict.fromkeys(seats, game.buy_in(stake, carry)), None, stake, carry)


def _read_object(line: str) -> Any:
    def refuse_constant(name: str) -> None:
        raise ValueError(f"{name} is not a number")

    try:
        return json.loads(
            line,
            parse_float=Decimal,
            parse_constant=refuse_constant,
            object_pairs_hook=_unique_keys,
        )
    except json.JSONDecodeError as error:
        fault = f"{error.msg} at column {error.pos + 1}"
    except RecursionError:
        fault = "nested too deeply"
    except (ValueError, InvalidOperation):
        fault = "a number cannot be read"
    raise RefusalError(Code.BAD_LINE, f"not one JSON object in UTF-8: {fault}")


def _unique_keys(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise RefusalError(Code.BAD_LINE, f"the key {quoted(key)} appears twice")
        found[key] = value
    return found


def _check_shape(round_: Any, needed: Set[str], optional: Set[str], in_seats: Set[str]) -> None:
    _check_keys(round_, "the round", needed, optional)
    if not isinstance(round_["seats"], list):
        raise RefusalError(Code.BAD_LINE, "`seats` must be a list")
    for seat in round_["seats"]:
        _check_keys(seat, "a seat", {"seat", "cards"}, in_seats)


def _check_keys(value: Any, what: str, needed: Set[str], optional: Set[str] = frozenset()) -> None:
    if not isinstance(value, dict):
        raise RefusalError(Code.BAD_LINE, f"{what} must be a JSON object")
    if type(value.get("seat")) is int and "seat" in needed:
        what = f"seat {value['seat']}"
    if unknown := value.keys() - needed - optional - {"note"}:
        raise RefusalError(Code.BAD_LINE, f"{what} has the unknown key {quoted(min(unknown))}")
    if missing := needed - value.keys():
        raise RefusalError(Code.BAD_LINE, f"{what} lacks `{min(missing)}`")
    for key in ("game", "banker", "cards"):
        if not isinstance(value.get(key, ""), str):
            raise RefusalError(Code.BAD_LINE, f"{what}: `{key}` must be a string")
    value.pop("note", None)


def _seats(game: Game, round_: Json) -> dict[int, Json]:
    seats: dict[int, Json] = {}
    for seat in round_["seats"]:
        given = seat["seat"]
        if isinstance(given, bool) or given not in range(1, MAX_SEATS + 1):
            message = f"seat {quoted(given)} is not a JSON number from 1 to {MAX_SEATS}, unquoted"
            raise RefusalError(Code.BAD_SEATS, message)
        number = int(given)
        if number in seats:
            raise RefusalError(Code.BAD_SEATS, f"seat {number} appears twice")
        seats[number] = seat
    if not game.min_players <= len(seats) <= game.max_players:
        raise RefusalError(
            Code.BAD_SEATS,
            f"{game.title} takes {game.min_players} to {game.max_players} seats, not {len(seats)}",
        )
    return seats


def _amount(value: object, what: str, least: int = 1) -> int:
    with refusals_about(what):
        if isinstance(value, str):
            amount = parse_plain_amount(value, _DIGITS)
        elif isinstance(value, int | Decimal) and not isinstance(value, bool):
            amount = minor_units(Decimal(value), _DIGITS)
        else:
            raise RefusalError(Code.BAD_AMOUNT, "an amount is a string or a number")
        if amount < least:
            raise RefusalError(Code.BAD_AMOUNT, f"{quoted(value)} is below {_money(least)}")
    return amount


def _settings(texts: dict[int, str]) -> dict[int, Setting]:
    settings = {}
    for holder, text in texts.items():
        with refusals_about(holder_name(holder)):
            settings[holder] = parse_setting(text)
    return settings


def _money(amount: int) -> str:
    return str(major_units(amount, _DIGITS))
