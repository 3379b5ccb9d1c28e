"""The rules of a table's settings, and of who deals at it."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_amount, check_name
from dealer_assist.floor.event_rules import (
    EventRules,
    ExceptionKind,
    TableEventRules,
    register,
)
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.state import CasinoState
from dealer_assist.floor.tables.state import TableState, limits_in_words
from dealer_assist.rules.games import Game

MAX_TABLE_NAME_CHARS = 40


@register
class Adoption(EventRules[ev.RulesAdopted]):
    authors = (ev.Role.ADMIN,)
    exceptions = (ExceptionKind("rules", "Rules"),)

    def check(self) -> None:
        game, digest = self.event.rules, self.event.digest
        require(digest == game.digest, Code.CONFLICT, "the digest is not that of the rules")
        require(not self.casino.find_game(digest), Code.CONFLICT, "the rules were adopted before")
        check_house_way(game)

    def approval(self) -> str | None:
        return self.once_play_has_begun(f"new rules for {self.event.rules.version_title}")

    def apply(self) -> None:
        self.casino.save_game(self.entry)

    def describe(self) -> Iterator[str]:
        yield f"{self.event.rules.version_title}, version {self.event.digest[:12]}"


def check_house_way(game: Game) -> None:
    if game.setting_rules and (fault := game.setting_rules.house_way_fault()):
        raise RefusalError(Code.BAD_RULES, f"in the house way of {game.title}, {fault}")


@register
class Configuration(EventRules[ev.TableConfigured]):
    authors = (ev.Role.ADMIN,)
    exceptions = (ExceptionKind("table-settings", "Table settings"),)

    def check(self) -> None:
        event, new, table = (
            self.event,
            self.event.settings,
            self.casino.find_table(self.event.table),
        )
        others = [other for other in self.casino.tables() if other.id != event.table]
        require(
            all(other.settings.name.casefold() != new.name.casefold() for other in others),
            Code.CONFLICT,
            f"another table is already called {new.name}",
        )
        was = table and table.settings
        require(event.was == was, Code.CONFLICT, "the old settings are misstated")
        if table is None:
            is_next = event.table == len(others) + 1
            require(is_next, Code.CONFLICT, "tables are numbered without gaps")
        else:
            is_closed = not (table.shift or table.rolling_over)
            require(is_closed, Code.CONFLICT, "close the table's shift before changing it")
            old = table.settings
            require(
                not table.carry_total or (old.rules == new.rules and old.seats <= new.seats),
                Code.CONFLICT,
                "the players' carry must be shared out before the rules change or seats are "
                "removed",
            )
        _check_settings(self.formats, self.casino.game(new.rules), new)

    def approval(self) -> str | None:
        changes_rules = self.event.was and self.event.was.rules != self.event.settings.rules
        return self.once_play_has_begun("a change of rules") if changes_rules else None

    def apply(self) -> None:
        settings, table = self.event.settings, self.casino.find_table(self.event.table)
        if table is None:
            table = TableState(self.event.table, settings)
        elif table.settings.rules != settings.rules:
            table = TableState(table.id, settings, table.last_closer, table.camera)
        table.settings, table.last_bets = settings, None
        self.casino.save_table(table)

    def describe(self) -> Iterator[str]:
        yield _settings_in_words(self.formats, self.event.settings)
        yield (
            f"was {_settings_in_words(self.formats, self.event.was)}"
            if self.event.was
            else "new table"
        )


def most_seats(game: Game, bank: ev.Bank) -> int:
    """A player banker sits at the table too, and the shoe must cover one full round."""
    return min(game.max_players + (bank == "player"), game.shoe_size // game.cards)


def _check_settings(formats: Formats, game: Game, settings: ev.TableSettings) -> None:
    check_name(settings.name, "the table's name", MAX_TABLE_NAME_CHARS)
    require(
        (settings.bank in ("house", "player")) == game.has_bank,
        Code.BAD_TABLE,
        f"{game.title} {'needs a' if game.has_bank else 'has no'} bank",
    )
    _check_limits(formats, game, ev.Limits(settings.min_bet, settings.max_bet))
    check_amount(formats, settings.fee, "the fee", 0)
    require(
        settings.bank != "house" or not settings.fee,
        Code.BAD_TABLE,
        "a house-banked table takes no fee",
    )
    fewest, most = game.min_players + (settings.bank == "player"), most_seats(game, settings.bank)
    require(
        fewest <= settings.seats <= most,
        Code.BAD_TABLE,
        f"{game.title} here takes {fewest} to {most} seats; "
        f"each is dealt {game.cards} of {game.shoe_size} cards",
    )


def _check_limits(formats: Formats, game: Game, limits: ev.Limits) -> None:
    if game.has_fixed_stake:
        check_amount(formats, limits.min_bet, "the stake")
        is_fixed = limits.min_bet == limits.max_bet
        require(is_fixed, Code.BAD_TABLE, f"{game.title} has one fixed stake")
    else:
        check_amount(formats, limits.min_bet, "the minimum bet")
        check_amount(formats, limits.max_bet, "the maximum bet", limits.min_bet)


def _settings_in_words(formats: Formats, settings: ev.TableSettings) -> str:
    return (
        f"{settings.name}, rules {settings.rules[:12]}, bank: {settings.bank}, "
        f"{settings.seats} seats, {formats.money(settings.min_bet)} to "
        f"{formats.money(settings.max_bet)}, fee {formats.money(settings.fee)}"
    )


@register
class ChangingLimits(TableEventRules[ev.LimitsChanged]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("limits", "Limits"),)

    def check(self) -> None:
        table, event, seat = self.table, self.event, self.event.seat
        self.check_controls(2, "a change of limits")
        if locked := table.open_round:
            message = f"round {locked.round} is in play; send this again once it has ended"
            raise RefusalError(Code.ROUND_OPEN, message)
        if seat is not None:
            message = f"in {self.game.title} every player puts up the same stake"
            require(not self.game.has_fixed_stake, Code.BAD_TABLE, message)
            message = f"seat {seat} is empty; the dealer must first seat the player"
            require(seat in table.players, Code.BAD_SEATS, message)
        is_seated = event.player == table.players.get(seat or 0, "")
        require(is_seated, Code.CONFLICT, "that is not the player in the seat")
        require(event.was == table.limits(seat), Code.CONFLICT, "the old limits are misstated")
        require(event.now != event.was, Code.CONFLICT, "those are the limits already")
        _check_limits(self.formats, self.game, event.now)

    def apply(self) -> None:
        table, seat, now = self.table, self.event.seat, self.event.now
        if seat is None:
            table.settings = replace(table.settings, min_bet=now.min_bet, max_bet=now.max_bet)
        else:
            table.player_limits[seat] = now
        # Limits that are the table's are no longer a player's own.
        table.player_limits = {
            seat: own for seat, own in table.player_limits.items() if own != table.limits()
        }

    def describe(self) -> Iterator[str]:
        event = self.event
        whose = f"seat {event.seat}" if event.seat else "the table"
        who = f" ({event.player})" if event.player else ""
        was, now = (limits_in_words(self.formats, each) for each in (event.was, event.now))
        yield f"{whose}{who}: {was} → {now}"


@register
class TakingOver(TableEventRules[ev.TableTaken]):
    outdates_requests = False

    def check_subject(self) -> None:
        """The actor is not yet the table's dealer."""
        self.table.check_open()

    def check(self) -> None:
        _check_free_to_deal(self.casino, self.actor)

    def approval(self) -> str | None:
        return self.table.dealer and f"taking the table over from {self.table.dealer}"

    def apply(self) -> None:
        self.table.dealer = self.actor

    def describe(self) -> Iterator[str]:
        yield "the table was taken over without its dealer"


@register
class HandingOver(TableEventRules[ev.TableHandedOver]):
    outdates_requests = False

    def check(self) -> None:
        _check_free_to_deal(self.casino, self.event.to)

    def apply(self) -> None:
        self.table.dealer = self.event.to


@register
class Leaving(TableEventRules[ev.TableLeft]):
    allowed_in_a_halt = True
    outdates_requests = False

    def check(self) -> None:
        """A dealer may leave at any time. An open round waits for the next one."""

    def apply(self) -> None:
        self.table.dealer = None


def _check_free_to_deal(casino: CasinoState, username: str) -> None:
    person = casino.person_in_role(username, ev.Role.DEALER)
    for table in casino.tables():
        message = f"{person.name} is already dealing at {table.settings.name}"
        require(table.dealer != username, Code.CONFLICT, message)
