"""What a shift's figures alone do not show: its earlier versions, and who signed or was absent."""

from collections.abc import Iterable, Iterator

from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts.amending import compared_with
from dealer_assist.floor.shifts.details import ShiftDetails
from dealer_assist.floor.shifts.state import Absence, Matter, Shift, Version
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Line, Listing, Show, Shown, line, pending

_STEPS: dict[type[ev.Event], str] = {
    ev.ShiftOpened: "Opener",
    ev.ShiftClosed: "Closer",
    ev.DropCounted: "Drop",
    ev.ShiftSignedOff: "Sign-off",
    ev.ExplanationAmended: "Explanation amended",
    ev.GamingDayAmended: "Gaming day amended",
}


def warnings(show: Show, shift: Shift) -> Iterator[str]:
    """What whoever signs the shift must know. Each is short enough for page one."""
    formats = show.formats
    if earlier := list(enumerate(shift.earlier_versions.values(), 1)):
        number, version = max(earlier, key=lambda each: _gravity(each[1]))
        signed = "was signed off with" if version.sign_off else "had"
        yield (
            f"Amended: this is version {len(earlier) + 1}. Version {number} {signed} a variance "
            f"of {formats.signed_money(version.variance)}."
        )
    elif shift.amended:
        yield "Amended before the drop was counted."
    if shift.tally.paid_at_cage:
        yield f"The cage paid players {formats.money(shift.tally.paid_at_cage)} after the close."
    if shift.earlier_days:
        yield f"The gaming day was amended: it was first {formats.day(shift.earlier_days[0])}."
    if shift.opener_difference:
        yield (
            f"The opener differs from the last closer, {formats.money(shift.last_closer or 0)}, "
            f"by {formats.signed_money(shift.opener_difference)}."
        )
    # An amended closer can move a variance into the gap between two shifts.
    if shift.closed and Matter("closer") in shift.amended:
        closer, following = shift.closed.count.total, compared_with(show.repo, shift, "closer")
        if following is not None and following != closer:
            yield (
                f"The next opener, {formats.money(following)}, differs from the closer "
                f"by {formats.signed_money(following - closer)}."
            )
    if shift.stage == "awaiting manager":
        yield "A manager has yet to countersign the variance."
    if shift.owed:
        yield f"Signatures still owed: {len(shift.owed)}."
    if noted := sum(bool(absence.note) for absence in shift.absences):
        yield f"Signed late with a note, which may disagree: {noted}."


def _gravity(version: Version) -> tuple[bool, int]:
    """Page one names the worst variance that was signed, or else the worst of all."""
    return bool(version.sign_off and version.variance), abs(version.variance)


def _numbered_versions(shift: Shift) -> Iterator[tuple[int, Version]]:
    return enumerate(filter(None, (*shift.earlier_versions.values(), shift.version)), 1)


def versions(show: Show, shift: Shift) -> Listing:
    numbered = list(_numbered_versions(shift))
    has_payouts = any(each.paid_at_cage for _, each in numbered)
    at_cage = ["At the cage"] if has_payouts else []
    figures = ("Opener", "Fills", "Credits", "Closer", "Drop", *at_cage, "Counted win", "Variance")
    columns = [
        Column("Version", 0.85),
        *(Column(title, 1.3, right=True) for title in figures),
        *(Column("Signed off by", 1.4), Column("Signed off", 1.3)),
    ]
    lines = [
        line(
            show.count(number),
            *map(show.money, (each.opener, each.fills, each.credits, each.closer, each.drop)),
            *([show.money(each.paid_at_cage)] if has_payouts else []),
            show.result(each.counted_win),
            show.variance(each.variance),
            show.person(each.sign_off.by) if each.sign_off else pending("not signed off"),
            show.moment(each.sign_off.time) if each.sign_off else NOTHING,
            strong=number > len(shift.earlier_versions),
        )
        for number, each in numbered
    ]
    return Listing(columns, lines)


def explanations(shift: Shift) -> Iterator[tuple[str, str]]:
    """Of every sign-off, and what a manager noted of the last, each with its title."""
    for number, version in _numbered_versions(shift):
        if version.sign_off and version.sign_off.explanation:
            which = f" of version {number}" if shift.earlier_versions else ""
            yield f"Explanation at sign-off{which}", version.sign_off.explanation
    if (review := shift.review) and review.note:
        title = "The manager's note" if review.countersigned else "Sent back by a manager"
        yield title, review.note


def signatures(show: Show, details: ShiftDetails) -> Listing:
    """Of every count and sign-off, amended ones included. Slips have their own list."""
    lines, entries = [], [each.entry for each in details.journal]
    # The released file has one row for a drop that was counted again without an amendment.
    recounted = [entry for entry in entries if isinstance(entry.data, ev.DropCounted)][:-1]
    for entry in entries:
        if (step := _step(details.shift, entry.data)) and entry not in recounted:
            dealer = show.person(getattr(entry.data, "dealer", None) or None)
            for absence in details.shift.absences_in(entry.index):
                if absence.role is ev.Role.DEALER:
                    late = absence.signed and show.person(absence.signed.by).text
                    dealer = pending(f"{late}, later" if late else "still owed")
            signers = filter(None, (getattr(entry.data, "counted_with", None), entry.actor))
            names = " and ".join(show.person(each).text for each in signers)
            lines.append(line(step, show.moment(entry.time), names, dealer))
    return Listing(
        [Column("Step", 0.8), Column("Time"), Column("Signed by"), Column("With dealer")], lines
    )


def _step(shift: Shift, event: ev.Event) -> str | None:
    match event:
        case ev.CountAmended() if event.other_shift == shift.number:
            return "Closer amended" if event.figure == "opener" else "Opener amended"
        case ev.CountAmended(slip=None):
            return f"{event.figure.capitalize()} amended"
        case ev.VarianceReviewed():
            return "Countersigned" if event.countersigned else "Explanation sent back"
        case ev.ShiftOpened() if shift.continues:
            return f"Opener, rolled over from shift {shift.continues}"
        case ev.ShiftClosed() if shift.continued_by:
            return f"Closer, rolled over to shift {shift.continued_by}"
    return _STEPS.get(type(event))


def absences(show: Show, found: Iterable[tuple[Shift, Absence]]) -> Listing:
    columns = [
        *(Column("Time", 1.05), Column("Table", 0.75), Column("Shift", 0.5), Column("What", 1.4)),
        *(Column("By", 1.1), Column("Without", 0.9), Column("Why", 2.4), Column("Signed", 1.3)),
    ]
    return Listing(columns, [_absence_line(show, shift, absence) for shift, absence in found])


def _absence_line(show: Show, shift: Shift, absence: Absence) -> Line:
    matter, signed = str(absence.matter), absence.signed
    return line(
        show.moment(absence.recorded.time),
        shift.settings.name,
        show.link("shift", shift.number),
        Shown(matter, matter, links_to=("signature", absence.recorded.entry)),
        show.person(absence.recorded.by),
        absence.signer,
        f"{absence.reason}; the signer notes: {absence.note}" if absence.note else absence.reason,
        f"{show.person(signed.by).text}, {show.formats.moment(signed.time)}"
        if signed
        else pending("still owed"),
    )


def shift_absences(show: Show, shift: Shift) -> Listing:
    return absences(show, ((shift, absence) for absence in shift.absences))
