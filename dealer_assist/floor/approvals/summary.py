"""What a signer is shown. It is worked out from the entries that their signature would allow."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import asdict

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.event_rules import RULES
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.state import CasinoState
from dealer_assist.rules.cards import card_face, parse_setting

_TITLES: dict[type[ev.Event], str] = {
    ev.ShiftOpened: "Sign the opener",
    ev.ShiftClosed: "Sign the closer",
    ev.CountAmended: "Sign an amended count",
    ev.SlipVoided: "Sign the void of a slip",
    ev.SignedLate: "Give a signature that is owed",
}


class Holding(Struct, frozen=True):
    holder: str
    amount: str
    hands: tuple[tuple[str, ...], ...]
    """The faces of the cards, such as A♠."""


class Counted(Struct, frozen=True):
    rows: tuple[tuple[str, str], ...]
    """Such as 4 × £25.00, and £100.00."""
    total: str


class Summary(Struct, frozen=True):
    title: str
    place: str = ""
    lines: tuple[str, ...] = ()
    holdings: tuple[Holding, ...] = ()
    counts: tuple[Counted, ...] = ()


def summary_of(
    casino: CasinoState, entries: Sequence[tuple[Entry[ev.Event], str | None]]
) -> Summary:
    """Of all the entries of one request, once applied, each with what needs approval in it."""
    events = [entry.data for entry, _ in entries]
    matters = dict.fromkeys(matter for _, matter in entries if matter)
    signing = _TITLES.get(type(events[0]), f"Sign: {events[0].TYPE.replace('-', ' ')}")
    # A later matter may follow from the first, as a round that is settled again does.
    title, *others = [f"Approve {matter}" for matter in matters] or [signing]
    described = (RULES[type(entry.data)](casino, entry).describe() for entry, _ in entries)
    counts = (count for event in events for count in _counts(casino, event))
    table = next(filter(None, (table_of(casino, event) for event in events)), None)
    return Summary(
        title,
        casino.table(table).settings.name if table else "",
        (*others, *filter(None, chain(*described))),
        tuple(_holdings(casino, events[0])),
        tuple(counted(casino.formats, count) for count in dict.fromkeys(counts)),
    )


def table_of(casino: CasinoState, event: ev.Event) -> int | None:
    if isinstance(event, ev.ShiftEvent):
        return casino.shift(event.shift).table_id
    return event.table if isinstance(event, ev.TableEvent) else None


def counted(formats: Formats, count: ev.Count) -> Counted:
    money = formats.money
    rows = [
        (f"{formats.count(stack.count)} × {money(stack.value)}", money(stack.count * stack.value))
        for stack in count.stacks
    ]
    loose = [("Loose", money(count.loose))] if count.loose else []
    return Counted((*rows, *loose), money(count.total))


def _counts(casino: CasinoState, event: ev.Event) -> list[ev.Count]:
    match event:
        case ev.SlipSigned() | ev.SlipVoided():
            return [casino.shift(event.shift).slip(event.slip).chips]
        case ev.SignedLate():
            shift = casino.shift(event.shift)
            matter = shift.absences_in(event.signs)[0].matter
            if matter.subject != "round":
                return [shift.count_of(matter.subject, matter.slip)]
    # An amendment's description gives the old total, and the new count is what is signed.
    fields = asdict(event).items()
    return [value for name, value in fields if isinstance(value, ev.Count) and name != "was"]


def _holdings(casino: CasinoState, event: ev.Event) -> Iterator[Holding]:
    formats = casino.formats
    match event:
        case ev.RoundSettled(settlement=settlement) | ev.RoundCorrected(now=settlement):
            if settlement.bank:
                yield _holding(0, "", settlement.bank)
            for seat in settlement.seats:
                amount = f"{formats.money(seat.bet)}: {formats.signed_money(seat.net)}"
                yield _holding(seat.seat, amount, seat.cards)
        case ev.RoundVoided() | ev.BetsAmended():
            bets = casino.round(event.round).bets.data.bets
            if isinstance(event, ev.BetsAmended):
                bets = event.now.bets
            amounts = {bet.seat: formats.money(bet.amount) for bet in bets}
            cards = {held.holder: held.cards for held in event.cards}
            for holder in sorted(amounts.keys() | cards.keys()):
                yield _holding(holder, amounts.get(holder, ""), cards.get(holder, ""))


def _holding(holder: int, amount: str, cards: str) -> Holding:
    hands = tuple(tuple(map(card_face, hand)) for hand in parse_setting(cards) if hand)
    return Holding(f"Seat {holder}" if holder else "Bank", amount, hands)
