"""The lists about shifts and their chips."""

from collections.abc import Callable, Iterable

from dealer_assist.floor.events import Count
from dealer_assist.floor.shifts.gaming_day import PERIODS, Takings, TakingsLine, game_name
from dealer_assist.floor.shifts.state import Shift, Slip
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Line, Listing, Show, Shown, line, pending


def not_yet_known(why: str) -> Shown:
    """A reader is told why, and a spreadsheet gets an empty cell, so that its column still adds."""
    return pending(why)._replace(value=None)


def once_counted(shift: Shift, amount: int | None, show: Callable[[int], Shown]) -> Shown:
    if amount is None:
        return not_yet_known("awaiting drop" if shift.closed else "shift open")
    return show(amount)


def hold(show: Show, shift: Shift) -> Shown:
    return once_counted(shift, shift.counted_win, lambda _: show.percent(shift.hold))


def headline(show: Show, shift: Shift) -> list[tuple[str, Shown]]:
    return [
        ("Rounds", show.count(shift.tally.rounds)),
        ("Amount bet", show.money(shift.tally.bet)),
        ("Expected win", show.result(shift.tally.expected_win)),
        ("Counted win", once_counted(shift, shift.counted_win, show.result)),
        ("Variance", once_counted(shift, shift.variance, show.variance)),
        ("Hold (win / drop)", hold(show, shift)),
    ]


def ledger_side(show: Show, shift: Shift) -> Listing:
    tally = shift.tally
    rare = (
        ("Late entries paid wrongly", tally.late_mispays),
        ("Unclaimed carry", tally.unclaimed),
        ("Corrected in a later shift", tally.corrected_later),
        ("Paid at the cage", -tally.paid_at_cage),
    )
    lines = [
        line("Taken from losing hands", show.money(tally.taken)),
        line("Paid to winning hands", show.money(tally.paid)),
        line("House result", show.result(tally.play)),
        line("Fees", show.money(tally.fees)),
        line("Corrections", show.result(tally.corrections)),
        line("Chip adjustments", show.result(tally.adjustments)),
        *(line(label, show.result(amount)) for label, amount in rare if amount),
        line("Expected win", show.result(tally.expected_win), strong=True),
        line("Written off, not collected", show.money(tally.not_collected)),
        line("Written off, not paid", show.money(tally.not_paid)),
    ]
    return Listing([Column("By the ledger", 3), Column("", 2, right=True)], lines)


def counted_side(show: Show, shift: Shift) -> Listing:
    closer, drop = (signed.count.total if signed else None for signed in (shift.closed, shift.drop))
    at_cage = shift.tally.paid_at_cage
    lines = [
        line("Closer", once_counted(shift, closer, show.money)),
        line("Plus credits", show.money(shift.slip_total("credit"))),
        line("Plus drop", once_counted(shift, drop, show.money)),
        line("Less opener", show.money(shift.opened.count.total)),
        line("Less fills", show.money(shift.slip_total("fill"))),
        *([line("Less paid at the cage", show.money(at_cage))] if at_cage else []),
        line("Counted win", once_counted(shift, shift.counted_win, show.result), strong=True),
        line("Variance", once_counted(shift, shift.variance, show.variance), strong=True),
    ]
    if show.repo.game(shift.settings.rules).has_fixed_stake:
        lines += [
            line("Players' carry brought in", show.money(shift.carry_in)),
            line("Players' carry shared out", show.money(shift.tally.shared)),
            line("Players' carry passed on", show.money(shift.carry_out)),
        ]
    return Listing([Column("By the count", 3), Column("", 2, right=True)], lines)


def summary(show: Show, shift: Shift) -> Listing:
    """All of a shift's figures in one list, for a spreadsheet."""
    figures = [
        *headline(show, shift),
        ("Hands", show.count(shift.tally.hands)),
        ("Voided rounds", show.count(shift.tally.voids)),
    ]
    sides = (*ledger_side(show, shift).lines, *counted_side(show, shift).lines)
    named = dict(figures) | {each.cells[0].text: each.cells[1] for each in sides}
    return Listing([Column("Figure"), Column("Value")], [line(*pair) for pair in named.items()])


def denominations(show: Show, counts: dict[str, Count]) -> Listing:
    """Counts side by side, a line for each denomination."""
    held = [{stack.value: stack.count for stack in count.stacks} for count in counts.values()]
    lines = [
        line(show.money(value), *(show.count(stacks.get(value)) for stacks in held))
        for value in sorted({value for stacks in held for value in stacks}, reverse=True)
    ]
    if any(count.loose for count in counts.values()):
        lines.append(line("Loose", *(show.money(count.loose) for count in counts.values())))
    lines.append(
        line("Total", *(show.money(count.total) for count in counts.values()), strong=True)
    )
    return Listing([Column("Denomination"), *(Column(name, right=True) for name in counts)], lines)


def shift_counts(show: Show, shift: Shift) -> Listing:
    signed = {"Opener": shift.opened, "Closer": shift.closed, "Drop": shift.drop}
    return denominations(show, {name: each.count for name, each in signed.items() if each})


def shifts(show: Show, found: Iterable[Shift]) -> Listing:
    columns = [
        *(Column("Shift", 0.55), Column("Gaming day", 1.1), Column("Table"), Column("Game", 1.7)),
        Column("Rounds", 0.75, right=True),
        *(
            Column(title, 1.15, True)
            for title in ("Amount bet", "Expected win", "Counted win", "Variance")
        ),
        Column("Status", 1.1),
    ]
    return Listing(columns, (_shift_line(show, shift) for shift in found))


def _shift_line(show: Show, shift: Shift) -> Line:
    return line(
        show.link("shift", shift.number),
        show.day(shift.gaming_day),
        shift.settings.name,
        game_name(show.repo, shift),
        *(figure for _, figure in headline(show, shift)[:5]),
        _status(shift),
    )


def accounting(show: Show, found: Iterable[Shift]) -> Listing:
    amounts = ("Opener", "Fills", "Credits", "Closer", "Drop", "Win", "Expected win", "Variance")
    columns = [
        *map(Column, ("Shift", "Gaming day", "Table")),
        *(Column(title, right=True) for title in amounts),
        *map(Column, ("Status", "Game")),
        Column("Paid at the cage", right=True),
    ]
    return Listing(columns, (_accounting_line(show, shift) for shift in found))


def _accounting_line(show: Show, shift: Shift) -> Line:
    closer, drop = (signed.count.total if signed else None for signed in (shift.closed, shift.drop))
    return line(
        show.link("shift", shift.number),
        show.day(shift.gaming_day),
        shift.settings.name,
        show.money(shift.opened.count.total),
        show.money(shift.slip_total("fill")),
        show.money(shift.slip_total("credit")),
        once_counted(shift, closer, show.money),
        once_counted(shift, drop, show.money),
        once_counted(shift, shift.counted_win, show.result),
        show.result(shift.tally.expected_win),
        once_counted(shift, shift.variance, show.variance),
        _status(shift),
        game_name(show.repo, shift),
        show.money(shift.tally.paid_at_cage),
    )


def _status(shift: Shift) -> Shown | str:
    marks = {
        "amended": shift.amended or shift.earlier_versions,
        "opener differs": shift.has_unnoted_difference,
    }
    status = ", ".join((shift.stage, *(mark for mark, applies in marks.items() if applies)))
    is_settled = shift.stage == "signed off" and not shift.has_unnoted_difference
    return status if is_settled else pending(status)


def slips(show: Show, found: Iterable[tuple[Shift, Slip]]) -> Listing:
    columns = [
        *(Column("Slip", 0.4), Column("Kind", 0.5), Column("Ordered", 1.6), Column("Table", 0.8)),
        *(Column("Amount", right=True), Column("Pit boss", 1.1), Column("Cage", 1.1)),
        *(Column("Dealer", 1.1), Column("Status", 0.8)),
    ]
    return Listing(columns, (_slip_line(show, shift, slip) for shift, slip in found))


def _slip_line(show: Show, shift: Shift, slip: Slip) -> Line:
    return line(
        show.link("slip", slip.number),
        slip.kind,
        show.moment(slip.ordered.time),
        shift.settings.name,
        show.money(slip.chips.total),
        *(
            show.person(each.by if each else None)
            for each in (slip.ordered, slip.cage, slip.dealer)
        ),
        status if (status := slip_status(shift, slip)) == "complete" else pending(status),
    )


def slip_status(shift: Shift, slip: Slip) -> str:
    if any(absence.matter.slip == slip.number for absence in shift.owed):
        return "void, signature owed" if slip.void else "signature owed"
    is_amended = not slip.void and any(each.slip == slip.number for each in shift.amended)
    return "complete, amended" if is_amended else slip.status


def takings(show: Show, title: str, found: Iterable[TakingsLine], total: TakingsLine) -> Listing:
    columns = [Column(title, 1.9)]
    for period in PERIODS:
        name = period.removesuffix(" to date")
        columns += [Column(f"{name} drop", 1.2, True), Column(f"{name} win", 1.25, True)]
        columns.append(Column(f"{name} hold %", 0.85, True))
    lines = [
        line(
            each.name,
            *(cell for period in each.periods for cell in takings_cells(show, period)),
            strong=each is total,
        )
        for each in (*found, total)
    ]
    return Listing(columns, lines)


def takings_cells(show: Show, period: Takings) -> tuple[Shown, Shown, Shown]:
    if period.counted:
        return show.money(period.drop), show.result(period.win), show.percent(period.hold)
    missing = not_yet_known("awaiting drop") if period.uncounted else NOTHING
    return missing, missing, NOTHING
