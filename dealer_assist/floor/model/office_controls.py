"""When staff, rules and table settings may change."""

import re

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.checks import check_amount, check_name, require
from dealer_assist.floor.model.entries import SYSTEM
from dealer_assist.floor.model.standing import Standing, adopted_game, known_person
from dealer_assist.rules.games import BankedGame, Game
from dealer_assist.rules.shoe import shoe_size

MAX_TABLE_NAME_CHARS = 40


def check_office_event(casino: Standing, actor: str, event: ev.Event) -> None:
    match event:
        case ev.CasinoFounded():
            require(not any(casino.people()), "conflict", "the casino has already been founded")
            check_name(event.name, "the casino's name")
        case ev.RulesAdopted():
            require(event.digest == event.rules.digest, "conflict", "the digest is not the rules'")
        case ev.StaffAdded():
            _check_newcomer(casino, event)
        case ev.StaffAccessChanged():
            _check_access_change(casino, actor, event)
        case ev.PasswordChanged():
            known_person(casino, event.username)
        case ev.TableConfigured():
            _check_table_change(casino, event)
            _check_settings(casino, event.settings)


def most_seats(game: Game, bank: ev.Bank) -> int:
    """A player banker sits at the table too. A Bragge shoe must cover one full round."""
    return min(game.max_players + (bank == "player"), shoe_size(game) // game.cards)


def _check_newcomer(casino: Standing, event: ev.StaffAdded) -> None:
    require(
        re.fullmatch(r"[a-z0-9][a-z0-9._-]{1,31}", event.username),
        "bad-text",
        "a username is 2 to 32 letters a-z, digits, dots, hyphens or underscores",
    )
    taken = event.username == SYSTEM or casino.person(event.username)
    require(not taken, "conflict", f"the username {event.username} is taken")
    check_name(event.name, "a name")


def _check_access_change(casino: Standing, actor: str, event: ev.StaffAccessChanged) -> None:
    person = known_person(casino, event.username)
    require(person.username != actor, "forbidden", "nobody may change their own access")
    state = "active" if event.active else "disabled"
    require(person.active != event.active, "conflict", f"{person.name} is already {state}")
    if person.role is ev.Role.PIT_BOSS and not event.active and casino.last_round():
        require(
            sum(other.active and other.role is person.role for other in casino.people()) > 1,
            "conflict",
            "add another pit boss first: only a pit boss can approve a new one",
        )


def _check_table_change(casino: Standing, event: ev.TableConfigured) -> None:
    name, table = event.settings.name, casino.table(event.table)
    others = [other for other in casino.tables() if other.id != event.table]
    require(
        all(other.settings.name.casefold() != name.casefold() for other in others),
        "conflict",
        f"another table is already called {name}",
    )
    require(event.was == (table and table.settings), "conflict", "the old settings are misstated")
    if table is None:
        require(event.table == len(others) + 1, "conflict", "tables are numbered without gaps")
        return
    require(table.shift is None, "conflict", "close the table's shift before changing it")
    old, new = table.settings, event.settings
    require(
        not table.carry_total or (old.rules == new.rules and old.seats <= new.seats),
        "conflict",
        "the players' carry must be shared out before the rules change or seats are removed",
    )


def _check_settings(casino: Standing, settings: ev.TableSettings) -> None:
    game = adopted_game(casino, settings.rules)
    check_name(settings.name, "the table's name", MAX_TABLE_NAME_CHARS)
    if isinstance(game, BankedGame):
        require(settings.bank != "none", "bad-table", f"{game.title} needs a bank")
        check_amount(casino.formats, settings.min_bet, "the minimum bet")
        check_amount(casino.formats, settings.max_bet, "the maximum bet", settings.min_bet)
    else:
        require(settings.bank == "none", "bad-table", f"{game.title} has no bank")
        check_amount(casino.formats, settings.min_bet, "the stake")
        require(settings.min_bet == settings.max_bet, "bad-table", "Bragge has one fixed stake")
    check_amount(casino.formats, settings.fee, "the fee", 0)
    require(
        settings.bank != "house" or not settings.fee,
        "bad-table",
        "a house-banked table takes no fee",
    )
    fewest, most = game.min_players + (settings.bank == "player"), most_seats(game, settings.bank)
    require(
        fewest <= settings.seats <= most,
        "bad-table",
        f"{game.title} here takes {fewest} to {most} seats; "
        f"each is dealt {game.cards} of {shoe_size(game)} cards",
    )
