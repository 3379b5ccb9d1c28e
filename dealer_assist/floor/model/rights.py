"""Who may write each kind of entry, and which entries need a pit boss's approval."""

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import SYSTEM
from dealer_assist.floor.model.events import Role
from dealer_assist.floor.model.settlement import tray_change
from dealer_assist.floor.model.standing import Standing, dealers_table, known_person, known_table

_AUTHORS: dict[type[ev.Event], tuple[str, ...]] = {
    ev.CasinoFounded: (SYSTEM,),
    ev.ClockSteppedBack: (SYSTEM,),
    ev.OriginStarted: (Role.ADMIN, SYSTEM),
    ev.SignInFailed: (SYSTEM,),
    ev.SignedIn: (*Role,),
    ev.SignedOut: (*Role,),
    ev.PasswordChanged: (*Role, SYSTEM),
    ev.StaffAdded: (Role.ADMIN, SYSTEM),
    ev.StaffAccessChanged: (Role.ADMIN,),
    ev.RulesAdopted: (Role.ADMIN,),
    ev.TableConfigured: (Role.ADMIN,),
    ev.ShiftOpened: (Role.PIT_BOSS,),
    ev.ShiftClosed: (Role.PIT_BOSS,),
    ev.CarryShared: (Role.PIT_BOSS,),
    ev.SlipOrdered: (Role.PIT_BOSS,),
    ev.SlipSigned: (Role.CAGE, Role.DEALER),
    ev.SlipVoided: (Role.PIT_BOSS,),
    ev.DropCounted: (Role.CAGE,),
    ev.ShiftSignedOff: (Role.PIT_BOSS,),
    **dict.fromkeys(
        (
            *(ev.TableTaken, ev.TableHandedOver, ev.TableLeft),
            *(ev.SeatTaken, ev.SeatLeft, ev.BankDeclined),
            *(ev.ShoeShuffled, ev.DeckChanged, ev.CardBurned),
            *(ev.BetsLocked, ev.RoundSettled, ev.RoundVoided, ev.RoundCorrected, ev.ChipsAdjusted),
        ),
        (Role.DEALER,),
    ),
}
_TRUSTED = (Role.PIT_BOSS, Role.ADMIN)


def check_author(casino: Standing, actor: str, event: ev.Event) -> None:
    role = SYSTEM if actor == SYSTEM else _active_role(casino, actor)
    allowed = role in _AUTHORS[type(event)]
    if isinstance(event, ev.TableEvent):
        if allowed and role == Role.DEALER and type(event) is not ev.TableTaken:
            dealers_table(casino, actor, event.table)
    elif isinstance(event, ev.StaffAdded | ev.OriginStarted) and role == SYSTEM:
        allowed = not any(casino.people())
    elif isinstance(event, ev.PasswordChanged):
        allowed = role in (Role.ADMIN, SYSTEM) or event.username == actor
    if not allowed:
        raise RefusalError("forbidden", f"user {actor} ({role}) may not record {event.TYPE}")


def check_approver(casino: Standing, actor: str, approver: str | None, matter: str) -> None:
    if approver is None:
        raise RefusalError("approval-needed", f"a pit boss must approve {matter}")
    if approver == actor:
        raise RefusalError("bad-approver", "nobody may approve their own action")
    if _active_role(casino, approver) is not Role.PIT_BOSS:
        raise RefusalError("bad-approver", f"user {approver} is not a pit boss and cannot approve")


def matter_for_approval(casino: Standing, actor: str, event: ev.Event) -> str | None:
    """What a pit boss would be approving, or None if the actor needs nobody."""
    if isinstance(event, ev.TableEvent) and not isinstance(event, ev.TableConfigured):
        return _table_matter(casino, actor, event)
    matter = _office_matter(casino, actor, event)
    return matter if matter and actor != SYSTEM and casino.last_round() else None


def _office_matter(casino: Standing, actor: str, event: ev.Event) -> str | None:
    match event:
        case ev.RulesAdopted():
            return f"new rules for {event.rules.title}"
        case ev.TableConfigured() if event.was and event.was.rules != event.settings.rules:
            return "a change of rules"
        case ev.StaffAdded() if event.role in _TRUSTED:
            return f"a new {event.role.label}"
        # An admin who knew someone's password could sign and approve in their name.
        case ev.PasswordChanged() if event.username != actor:
            return f"a new password for {event.username}"
        case ev.StaffAccessChanged(active=True):
            role = known_person(casino, event.username).role
            return f"new access for {event.username} ({role.label})" if role in _TRUSTED else None
    return None


def _table_matter(casino: Standing, actor: str, event: ev.TableEvent) -> str | None:
    table = known_table(casino, event.table)
    match event:
        case ev.BetsLocked():
            bets = {bet.seat: bet.amount for bet in event.bets}
            return _outside_limits(casino, table.settings, bets)
        case ev.RoundSettled():
            return f"the late entry of round {event.round}" if event.late else None
        case ev.RoundVoided():
            return f"the void of round {event.round}"
        case ev.RoundCorrected():
            raised = {now.seat: now.bet for now in event.now.seats if now not in event.was.seats}
            breach = _outside_limits(casino, table.settings, raised)
            return (
                f"the correction of round {event.round}"
                + _tray_note(casino, event)
                + (f", with {breach}" if breach else "")
            )
        case ev.ChipsAdjusted():
            return f"a chip adjustment for round {event.round}" + _tray_note(casino, event)
        case ev.TableTaken() if table.dealer not in (None, actor):
            return f"taking the table over from {table.dealer}"
        case ev.CardBurned() if event.card:
            return "burning an exposed card"
        case ev.ShoeShuffled() if table.open_round:
            return "a shuffle recorded after the bets"
    return None


def _outside_limits(casino: Standing, limits: ev.TableSettings, bets: dict[int, int]) -> str | None:
    least, most = limits.min_bet, limits.max_bet
    outside = [seat for seat, bet in bets.items() if not least <= bet <= most]
    if limits.bank == "none" or not outside:
        return None
    money = casino.formats.money
    named = ", ".join(f"{money(bets[seat])} at seat {seat}" for seat in outside)
    return f"{named}, outside the limits of {money(least)} to {money(most)}"


def _tray_note(casino: Standing, event: ev.Event) -> str:
    """Even where players play each other, the tray makes good what a write-off leaves short."""
    change = tray_change(event)
    return (
        f" (the tray {'gains' if change > 0 else 'pays'} {casino.formats.money(abs(change))})"
        if change
        else ""
    )


def _active_role(casino: Standing, username: str) -> Role:
    person = known_person(casino, username)
    if not person.active:
        raise RefusalError("forbidden", f"{person.name} has been disabled")
    return person.role
