"""How an admitted entry changes the tables and shifts, live or in a replay."""

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.shift import Shift, Signature, SignedCount, SignOff, Slip, SlipVoid
from dealer_assist.floor.model.standing import Standing, known_person, known_shift
from dealer_assist.floor.model.table_changes import table_after


def apply(casino: Standing, entry: Entry[ev.Event]) -> None:
    event, signed = entry.data, (entry.actor, entry.time, entry.index)
    if isinstance(event, ev.RoundEvent):
        casino.save_table(table_after(casino, entry.actor, event))
    elif isinstance(event, ev.ShiftEvent):
        casino.save_shift(_shift_after(casino, signed, event))
    elif isinstance(event, ev.TableEvent):
        table = table_after(casino, entry.actor, event)
        casino.save_table(table)
        if isinstance(event, ev.ShiftOpened):
            opened = SignedCount(*signed, event.opener, event.dealer)
            casino.save_shift(
                Shift(
                    event.shift,
                    table.id,
                    table.settings,
                    event.gaming_day,
                    opened,
                    table.carry_total,
                )
            )
        elif isinstance(event, ev.ShiftClosed):
            shift = known_shift(casino, event.shift)
            shift.closed = SignedCount(*signed, event.closer, event.dealer)
            shift.tally, shift.carry_out = table.tally, table.carry_total
            casino.save_shift(shift)


def _shift_after(casino: Standing, signed: tuple[str, str, int], event: ev.ShiftEvent) -> Shift:
    shift = known_shift(casino, event.shift)
    match event:
        case ev.SlipOrdered():
            shift.slips.append(Slip(event.slip, event.kind, event.chips, Signature(*signed)))
        case ev.SlipSigned() if known_person(casino, signed[0]).role is ev.Role.CAGE:
            shift.slip(event.slip).cage = Signature(*signed)
        case ev.SlipSigned():
            shift.slip(event.slip).dealer = Signature(*signed)
        case ev.SlipVoided():
            shift.slip(event.slip).void = SlipVoid(*signed, event.reason, event.cage, event.dealer)
        case ev.DropCounted():
            shift.drop = SignedCount(*signed, event.cash)
        case ev.ShiftSignedOff():
            shift.sign_off = SignOff(*signed, event.explanation, event.threshold)
    return shift
