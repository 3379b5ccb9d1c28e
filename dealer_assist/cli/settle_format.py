"""One line of the `settle` format in, one answer out.

Each kind of fault is looked for across the whole line before the next kind, because the
format promises the first code that applies.
"""

import json
from collections.abc import Set
from decimal import Decimal, InvalidOperation
from typing import Any

from dealer_assist.catalog import find_game
from dealer_assist.errors import RefusalError, quoted, refusals_about
from dealer_assist.rules import reasons
from dealer_assist.rules.banked import play_against
from dealer_assist.rules.cards import Setting, parse_setting
from dealer_assist.rules.games import MAX_SEATS, BankedGame, BraggeGame, Game
from dealer_assist.rules.money import major_units, minor_units, parse_plain_amount
from dealer_assist.rules.pots import divide
from dealer_assist.rules.shoe import BANK, check_round, holder_name

Json = dict[str, Any]
_DIGITS = 2


def settle_line(games: dict[str, Game], line: str) -> Json:
    round_ = _read_object(line)
    _check_shape(round_, {"game", "seats"}, {"banker", "stake", "carry"}, {"bet"})
    game = find_game(games, round_["game"])
    if isinstance(game, BankedGame):
        _check_keys(round_, "the round", {"game", "seats", "banker"})
        for seat in round_["seats"]:
            _check_keys(seat, "a seat", {"seat", "cards", "bet"})
        return _settle_banked(game, round_)
    _check_shape(round_, {"game", "seats", "stake"}, {"carry"}, set())
    _check_keys(round_.get("carry", {}), "`carry`", set(), set(game.stakes))
    return _settle_bragge(game, round_)


def _settle_banked(game: BankedGame, round_: Json) -> Json:
    seats = _seats(game, round_)
    bets = {number: _amount(seat["bet"], f"seat {number}: bet") for number, seat in seats.items()}
    settings = _settings(game, {BANK: round_["banker"]} | _cards(seats))
    answers, banker_net = [], 0
    for number, bet in bets.items():
        showdown = play_against(game, settings[number], settings[BANK])
        why = [each.reason for each in reasons.against_bank(game, showdown, settings[BANK])]
        banker_net -= showdown.net(bet)
        answers.append(
            {
                "seat": number,
                "outcome": showdown.outcome,
                "net": _money(showdown.net(bet)),
                "reasons": why or [f"foul: {reasons.foul_reason(game, settings[number])}"],
            }
        )
    return {"seats": answers, "banker_net": _money(banker_net)}


def _settle_bragge(game: BraggeGame, round_: Json) -> Json:
    seats = _seats(game, round_)
    stake = _amount(round_["stake"], "stake")
    carry = {
        name: _amount(amount, f"carry: {name}", least=0)
        for name, amount in round_.get("carry", {}).items()
    }
    division = divide(game, stake, carry, _settings(game, _cards(seats)))
    return {
        "seats": [
            {
                "seat": number,
                "net": _money(net),
                "reasons": [each.reason for each in reasons.against_table(game, division, number)],
            }
            for number, net in division.nets.items()
        ],
        "carry": {name: _money(amount) for name, amount in division.carry.items()},
    }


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
    raise RefusalError("bad-line", f"not one JSON object in UTF-8: {fault}")


def _unique_keys(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise RefusalError("bad-line", f"the key {quoted(key)} appears twice")
        found[key] = value
    return found


def _check_shape(round_: Any, needed: Set[str], optional: Set[str], in_seats: Set[str]) -> None:
    _check_keys(round_, "the round", needed, optional)
    if not isinstance(round_["seats"], list):
        raise RefusalError("bad-line", "`seats` must be a list")
    for seat in round_["seats"]:
        _check_keys(seat, "a seat", {"seat", "cards"}, in_seats)


def _check_keys(value: Any, what: str, needed: Set[str], optional: Set[str] = frozenset()) -> None:
    if not isinstance(value, dict):
        raise RefusalError("bad-line", f"{what} must be a JSON object")
    if type(value.get("seat")) is int and "seat" in needed:
        what = f"seat {value['seat']}"
    if unknown := value.keys() - needed - optional - {"note"}:
        raise RefusalError("bad-line", f"{what} has the unknown key {quoted(min(unknown))}")
    if missing := needed - value.keys():
        raise RefusalError("bad-line", f"{what} lacks `{min(missing)}`")
    for key in ("game", "banker", "cards"):
        if not isinstance(value.get(key, ""), str):
            raise RefusalError("bad-line", f"{what}: `{key}` must be a string")
    value.pop("note", None)


def _seats(game: Game, round_: Json) -> dict[int, Json]:
    seats: dict[int, Json] = {}
    for seat in round_["seats"]:
        given = seat["seat"]
        if isinstance(given, bool) or given not in range(1, MAX_SEATS + 1):
            message = f"seat {quoted(given)} is not a JSON number from 1 to {MAX_SEATS}, unquoted"
            raise RefusalError("bad-seats", message)
        number = int(given)
        if number in seats:
            raise RefusalError("bad-seats", f"seat {number} appears twice")
        seats[number] = seat
    if not game.min_players <= len(seats) <= game.max_players:
        raise RefusalError(
            "bad-seats",
            f"{game.title} takes {game.min_players} to {game.max_players} seats, not {len(seats)}",
        )
    return seats


def _cards(seats: dict[int, Json]) -> dict[int, str]:
    return {number: seat["cards"] for number, seat in seats.items()}


def _amount(value: object, what: str, least: int = 1) -> int:
    with refusals_about(what):
        if isinstance(value, str):
            amount = parse_plain_amount(value, _DIGITS)
        elif isinstance(value, int | Decimal) and not isinstance(value, bool):
            amount = minor_units(Decimal(value), _DIGITS)
        else:
            raise RefusalError("bad-amount", "an amount is a string or a number")
        if amount < least:
            raise RefusalError("bad-amount", f"{quoted(value)} is below {_money(least)}")
    return amount


def _settings(game: Game, texts: dict[int, str]) -> dict[int, Setting]:
    settings = {}
    for holder, text in texts.items():
        with refusals_about(holder_name(holder)):
            settings[holder] = parse_setting(text)
    check_round(game, settings, {})
    return settings


def _money(amount: int) -> str:
    return str(major_units(amount, _DIGITS))
