"""Who signs for chips and cash, and when."""

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.checks import check_amount, check_note, require
from dealer_assist.floor.model.shift import Shift
from dealer_assist.floor.model.standing import (
    Standing,
    check_role,
    known_person,
    known_shift,
    known_table,
)


def check_chip_event(casino: Standing, actor: str, event: ev.Event) -> None:
    match event:
        case ev.ShiftOpened():
            _check_opener(casino, event)
        case ev.ShiftClosed():
            _check_count(casino, event.closer, "the closer")
            _check_dealer_signs(casino, event.table, event.dealer)
            for slip in known_shift(casino, event.shift).slips:
                message = f"{slip.kind} {slip.number} lacks a signature; have it signed or void it"
                require(slip.status != "unsigned", "conflict", message)
        case ev.ShiftEvent():
            shift = known_shift(casino, event.shift)
            require(not shift.sign_off, "conflict", f"shift {shift.number} has been signed off")
            _check_in_shift(casino, actor, shift, event)


def _check_in_shift(casino: Standing, actor: str, shift: Shift, event: ev.ShiftEvent) -> None:
    match event:
        case ev.SlipOrdered():
            require(not shift.closed, "conflict", f"shift {shift.number} is closed")
            require(event.slip == casino.last_slip() + 1, "conflict", "slips have no gaps")
            _check_count(casino, event.chips, f"a {event.kind}", least=1)
        case ev.SlipSigned():
            _check_slip_signature(casino, actor, shift, event.slip)
        case ev.SlipVoided():
            _check_slip_void(casino, shift, event)
        case ev.DropCounted():
            _check_drop(casino, actor, shift, event)
        case ev.ShiftSignedOff():
            _check_sign_off(casino, shift, event)


def _check_count(casino: Standing, count: ev.Count, what: str, least: int = 0) -> None:
    require(
        count.loose >= 0 and all(stack.count >= 0 for stack in count.stacks),
        "bad-amount",
        f"{what} holds a negative amount",
    )
    for stack in count.stacks:
        check_amount(casino.formats, stack.value, "a denomination")
    check_amount(casino.formats, count.total, what, least)


def _check_opener(casino: Standing, event: ev.ShiftOpened) -> None:
    _check_count(casino, event.opener, "the opener")
    check_role(casino, event.dealer, ev.Role.DEALER)
    last, money = known_table(casino, event.table).last_closer, casino.formats.money
    require(event.last_closer == (last and last.total), "conflict", "the last closer is misstated")
    if event.note:
        check_note(event.note, "the note")
    elif last and last.total != event.opener.total:
        raise RefusalError(
            "explanation-needed",
            f"the opener is {money(event.opener.total)} but the last closer was "
            f"{money(last.total)}; count again, or say why in the note",
        )


def _check_slip_signature(casino: Standing, actor: str, shift: Shift, number: int) -> None:
    slip, role = shift.slip(number), known_person(casino, actor).role
    require(not slip.void, "conflict", f"slip {number} is void")
    signed = slip.cage if role is ev.Role.CAGE else slip.dealer
    require(not signed, "conflict", f"the {role.label} has already signed slip {number}")
    if role is ev.Role.DEALER:
        _check_dealer_signs(casino, shift.table_id, actor)


def _check_dealer_signs(casino: Standing, table: int, username: str) -> None:
    check_role(casino, username, ev.Role.DEALER)
    dealer = known_table(casino, table).dealer
    require(dealer in (None, username), "wrong-dealer", f"the dealer at that table is {dealer}")


def _check_slip_void(casino: Standing, shift: Shift, event: ev.SlipVoided) -> None:
    slip = shift.slip(event.slip)
    require(not slip.void, "conflict", f"slip {slip.number} is already void")
    # Afterwards a void could be used to make a variance disappear.
    require(not shift.closed, "conflict", f"shift {shift.number} is closed, so its slips stand")
    check_note(event.reason, "a reason")
    for role, signed, signs in (
        ("cage", slip.cage, event.cage),
        ("dealer", slip.dealer, event.dealer),
    ):
        message = f"the {role} signed the slip, and so must sign its void"
        require(signs or not signed, "signature-needed", message)
    if event.cage is not None:
        check_role(casino, event.cage, ev.Role.CAGE)
    if event.dealer is not None:
        _check_dealer_signs(casino, shift.table_id, event.dealer)


def _check_drop(casino: Standing, actor: str, shift: Shift, event: ev.DropCounted) -> None:
    require(shift.closed, "conflict", f"shift {shift.number} is still open")
    require(
        actor not in shift.cage_signatories(),
        "forbidden",
        f"someone else must count this drop, since {actor} signed a slip in its shift",
    )
    _check_count(casino, event.cash, "the drop")
    counted = shift.drop and shift.drop.count.total
    require(event.was == counted, "conflict", "the earlier count is misstated")
    if shift.drop or event.reason:
        check_note(event.reason, "a reason for the recount")


def _check_sign_off(casino: Standing, shift: Shift, event: ev.ShiftSignedOff) -> None:
    if (variance := shift.variance) is None:
        raise RefusalError("conflict", f"shift {shift.number} is {shift.stage}")
    require(
        (event.counted_win, event.expected_win) == (shift.counted_win, shift.tally.expected_win),
        "conflict",
        "the figures have changed; look at them again before you sign",
    )
    check_amount(casino.formats, event.threshold, "the threshold", 0)
    if event.explanation:
        check_note(event.explanation, "the explanation")
    elif abs(variance) > event.threshold:
        money = casino.formats.money
        raise RefusalError(
            "explanation-needed",
            f"a variance of {money(variance)} is over {money(event.threshold)} "
            "and needs a written explanation",
        )
