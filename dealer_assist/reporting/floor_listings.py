"""The lists about rounds, exceptions and people."""

from collections.abc import Collection, Iterable

from dealer_assist.floor.events import CountAmended, Role
from dealer_assist.floor.journal import JournalLine
from dealer_assist.floor.registry import describe
from dealer_assist.floor.rounds.queries import house_result
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.staff.dealer_figures import DealerFigures
from dealer_assist.floor.state import Person
from dealer_assist.floor.tables.state import TableState
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Listing, Show, Shown, line, pending
from dealer_assist.rules.games import Game

RIGHTS = {
    Role.DEALER: "Deals at one table, signs its counts and slips, asks for voids and corrections",
    Role.PIT_BOSS: "Opens, closes and signs off shifts, approves, orders slips, reads reports",
    Role.CAGE: "Signs fills and credits; counts the drop unless they signed one of its slips",
    Role.MANAGER: "Reads everything, countersigns large variances and closes the month",
    Role.REGULATOR: "Reads, verifies and exports everything, and changes nothing",
    Role.ADMIN: "Manages staff, tables and games",
}


def rounds(show: Show, found: Iterable[RoundRecord]) -> Listing:
    columns = [
        *map(Column, ("Round", "Time", "Table", "Game", "Dealer")),
        *(Column(title, right=True) for title in ("Seats", "Amount bet", "To the tray")),
        Column("Status"),
    ]
    lines = (
        line(
            show.link("round", record.number),
            show.moment(record.bets.time),
            show.table(record.bets.data.table),
            show.repo.game(record.bets.data.rules).title,
            show.person(record.dealer),
            show.count(len(record.bets.data.bets)),
            show.money(record.bet),
            show.result(house_result(record)) if record.settled else NOTHING,
            record.status if record.status == "settled" else pending(record.status),
        )
        for record in found
    )
    return Listing(columns, lines)


def exceptions(show: Show, found: Iterable[JournalLine]) -> Listing:
    columns = [
        *(Column("Time", 1.05), Column("Kind", 1.05), Column("Table", 0.75), Column("Round", 0.6)),
        *(Column("What happened", 3), Column("By", 1.2), Column("Approved by", 1.2)),
    ]
    lines = (
        line(
            show.moment(each.entry.time),
            each.exception or "",
            show.table(each.table),
            show.link("round", each.round),
            describe(show.repo, each.entry) + _variance_replaced(show, each),
            show.person(each.entry.actor),
            show.person(each.entry.approver),
        )
        for each in found
    )
    return Listing(columns, lines)


def _variance_replaced(show: Show, amendment: JournalLine) -> str:
    """Apart from the entry's own description, which the cage may read."""
    if isinstance(event := amendment.entry.data, CountAmended) and (
        version := show.repo.shift(event.shift).earlier_versions.get(amendment.entry.index)
    ):
        signed = "signed off at " if version.sign_off else ""
        return f"; the variance was {signed}{show.formats.signed_money(version.variance)}"
    return ""


def dealers(show: Show, found: Iterable[DealerFigures]) -> Listing:
    titles = (
        "Rounds",
        "Hands",
        "Rounds an hour",
        "Players' fouls",
        "Voids",
        "Corrections",
        "Reads changed",
    )
    lines = (
        line(
            show.person(each.username),
            *map(show.count, (each.rounds, each.hands, each.rounds_an_hour)),
            *map(show.count, (each.fouls, each.voids, each.corrections, each.reads_changed)),
        )
        for each in found
    )
    return Listing([Column("Dealer", 1.6), *(Column(title, right=True) for title in titles)], lines)


def staff(people: Iterable[Person]) -> Listing:
    lines = (
        line(
            Shown(person.name, person.name, links_to=("person", person.username)),
            person.username,
            person.role.label,
            RIGHTS[person.role],
            _status_of(person),
        )
        for person in people
    )
    return Listing([*map(Column, ("Name", "Username", "Role", "Rights", "Status"))], lines)


def _status_of(person: Person) -> Shown | str:
    if not person.active:
        return pending("disabled")
    return pending("slip not yet used") if person.has_one_time_password else "active"


def tables(show: Show, found: Iterable[TableState], on_file: Collection[Game]) -> Listing:
    columns = [
        *map(Column, ("Table", "Game", "Rules", "Bank")),
        *(Column(title, right=True) for title in ("Seats", "Minimum bet", "Maximum bet", "Fee")),
        Column("Status"),
    ]
    lines = []
    for table in found:
        settings, game = table.settings, show.repo.game(table.settings.rules)
        rules = game.digest[:12]
        lines.append(
            line(
                Shown(settings.name, settings.name, links_to=("table", table.id)),
                game.version_title,
                rules if game in on_file else pending(f"{rules}; the file has other rules"),
                settings.bank,
                show.count(settings.seats),
                *map(show.money, (settings.min_bet, settings.max_bet, settings.fee)),
                "open" if table.shift else "closed",
            )
        )
    return Listing(columns, lines)
