"""Which entries a manager or regulator should look at, and what to tell them."""

from collections.abc import Iterable, Iterator

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import Entry
from dealer_assist.floor.model.formats import Formats
from dealer_assist.rules.shoe import holder_name

VOID_CAUSES = {
    "misdeal": "wrong number of cards dealt",
    "shoe-fault": "shuffler or shoe fault",
    "foreign-card": "a card that cannot be in the deck",
    "deck-short": "deck short",
    "exposed-card": "card exposed in the deal",
    "other": "other cause",
}

_ALWAYS: dict[type[ev.Event], str] = {
    ev.RoundVoided: "Void",
    ev.RoundCorrected: "Correction",
    ev.ChipsAdjusted: "Chip adjustment",
    ev.CarryShared: "Carry shared out",
    ev.SlipVoided: "Slip voided",
    ev.SignInFailed: "Failed sign-in",
    ev.ClockSteppedBack: "Clock",
    ev.OriginStarted: "Signing key",
    ev.RulesAdopted: "Rules",
    ev.TableConfigured: "Table settings",
    ev.StaffAdded: "Staff",
    ev.StaffAccessChanged: "Staff",
    ev.PasswordChanged: "Staff",
}
_IF_APPROVED: dict[type[ev.Event], str] = {
    ev.BetsLocked: "Bet outside limits",
    ev.RoundSettled: "Late entry",
    ev.CardBurned: "Exposed card",
    ev.ShoeShuffled: "Override",
    ev.TableTaken: "Override",
}
KINDS = sorted(
    {*_ALWAYS.values(), *_IF_APPROVED.values()}
    | {"Hand with no cards", "Hand changed", "Opener differs", "Drop recounted", "Variance"}
)


def exception_kind(entry: Entry[ev.Event]) -> str | None:
    event = entry.data
    if type(event) in _ALWAYS:
        return _ALWAYS[type(event)]
    if entry.approver:
        return _IF_APPROVED.get(type(event), "Override")
    match event:
        case ev.RoundSettled() if not all(result.cards for result in event.settlement.seats):
            return "Hand with no cards"
        case ev.RoundSettled() if event.replaced:
            return "Hand changed"
        case ev.ShiftOpened() if event.last_closer not in (None, event.opener.total):
            return "Opener differs"
        case ev.DropCounted() if event.was is not None:
            return "Drop recounted"
        case ev.ShiftSignedOff() if abs(event.counted_win - event.expected_win) > event.threshold:
            return "Variance"
    return None


def describe(formats: Formats, event: ev.Event) -> str:
    """What happened, for an entry that is an exception."""
    describer = _at_table if isinstance(event, ev.TableEvent) else _away_from_table
    return "; ".join(filter(None, describer(formats, event)))


def _at_table(formats: Formats, event: ev.Event) -> Iterator[str]:
    money = formats.money
    match event:
        case ev.RoundVoided():
            yield VOID_CAUSES[event.cause]
            yield event.note
            yield from _replaced(event.replaced)
        case ev.RoundSettled():
            if event.late:
                yield f"settled by hand: {event.late.note}"
                yield f"really {_moves(formats, event.late.paid)}"
            yield from (
                f"seat {result.seat} surrendered {money(result.bet)} unseen"
                for result in event.settlement.seats
                if not result.cards
            )
            yield from _replaced(event.replaced)
        case ev.RoundCorrected():
            yield event.reason
            yield from _alterations(formats, event.was, event.now)
            yield _moves(formats, event.moved)
            if event.written_off:
                yield f"written off, not {_moves(formats, event.written_off)}"
        case ev.ChipsAdjusted():
            yield from (event.reason, _moves(formats, event.moved))
        case ev.BetsLocked():
            yield ", ".join(f"seat {bet.seat} bet {money(bet.amount)}" for bet in event.bets)
        case ev.CardBurned():
            yield f"{event.card} was exposed and burned"
        case ev.ShoeShuffled():
            yield "a shuffle was recorded after the bets"
        case ev.TableTaken():
            yield "the table was taken over without its dealer"
        case ev.CarryShared():
            yield f"{money(event.share)} each to {len(event.seats)} players"
            yield f"{money(event.unclaimed)} unclaimed"
        case ev.ShiftOpened():
            yield f"opener {money(event.opener.total)}, last closer {money(event.last_closer or 0)}"
            yield event.note
        case ev.TableConfigured():
            yield _settings(formats, event.settings)
            yield f"was {_settings(formats, event.was)}" if event.was else "new table"


def _away_from_table(formats: Formats, event: ev.Event) -> Iterator[str]:
    money = formats.money
    match event:
        case ev.SlipVoided():
            yield from (f"slip {event.slip}", event.reason)
        case ev.DropCounted():
            yield from (f"{money(event.cash.total)}, was {money(event.was or 0)}", event.reason)
        case ev.ShiftSignedOff():
            yield formats.signed_money(event.counted_win - event.expected_win)
            yield event.explanation
        case ev.SignInFailed():
            yield f"wrong password for {event.username}"
            yield f"locked until {formats.moment(event.locked_until)}" if event.locked_until else ""
        case ev.ClockSteppedBack():
            yield f"the clock stepped back from {event.previous_time}"
        case ev.OriginStarted():
            yield "GAP: signed entries were lost" if event.lost else ""
            yield from (f"the ledger is signed from here as {event.origin}", event.reason)
        case ev.RulesAdopted():
            yield f"{event.rules.title}, version {event.digest[:12]}"
        case ev.StaffAdded():
            yield f"{event.name} added as {event.role.label}, username {event.username}"
        case ev.StaffAccessChanged():
            yield f"{event.username} {'enabled' if event.active else 'disabled'}"
        case ev.PasswordChanged():
            yield f"new password for {event.username}"


def _replaced(hands: Iterable[ev.HeldCards]) -> Iterator[str]:
    return (f"{holder_name(held.holder)} was first entered as {held.cards}" for held in hands)


def _moves(formats: Formats, moves: Iterable[ev.SeatAmount]) -> str:
    words = [
        f"paid {formats.money(move.amount)} to seat {move.seat}"
        if move.amount > 0
        else f"taken {formats.money(-move.amount)} from seat {move.seat}"
        for move in moves
        if move.amount
    ]
    return ", ".join(words) or "no chips moved"


def _alterations(formats: Formats, was: ev.Settlement, now: ev.Settlement) -> Iterator[str]:
    if was.bank != now.bank:
        yield f"the bank: {was.bank} → {now.bank}"
    for old, new in zip(was.seats, now.seats, strict=True):
        if old.cards != new.cards:
            yield f"seat {old.seat}: {old.cards or 'no cards'} → {new.cards or 'no cards'}"
        if old.bet != new.bet:
            yield f"seat {old.seat}: bet {formats.money(old.bet)} → {formats.money(new.bet)}"
        if old.outcome != new.outcome:
            yield f"seat {old.seat}: {old.outcome} → {new.outcome}"


def _settings(formats: Formats, settings: ev.TableSettings) -> str:
    return (
        f"{settings.name}, rules {settings.rules[:12]}, bank: {settings.bank}, "
        f"{settings.seats} seats, {formats.money(settings.min_bet)} to "
        f"{formats.money(settings.max_bet)}, fee {formats.money(settings.fee)}"
    )
