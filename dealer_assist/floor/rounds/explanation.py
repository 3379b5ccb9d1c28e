"""A recorded settlement as the table is told it: PAY, TAKE or PUSH, and why.

The amounts are the ledger's. Only the words are worked out again.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.settlement import hands_of, terms_of
from dealer_assist.rules.cards import setting_text
from dealer_assist.rules.games import Carry, Comparison, Game, Hands, Pot, SeatOutcome, Showdown

Action = Literal["PAY", "TAKE", "PUSH"]


class SeatVerdict(Struct, frozen=True):
    seat: int
    action: Action
    amount: int
    """Never negative: the action says which way it goes."""
    bet: int
    outcome: SeatOutcome
    played: str
    """The hands as they were compared, then any cards that did not play."""
    comparisons: tuple[Comparison, ...]
    note: str | None

    @property
    def net(self) -> int:
        return -self.amount if self.action == "TAKE" else self.amount


class Explanation(Struct, frozen=True):
    seats: tuple[SeatVerdict, ...]
    bank: str | None
    bank_names: tuple[str, ...]
    bank_net: int
    banker_seat: int | None
    pots: tuple[Pot, ...]


def action_for(net: int) -> Action:
    return "PAY" if net > 0 else "TAKE" if net < 0 else "PUSH"


def pots_at_stake(game: Game, carry: Carry, bets: Sequence[ev.Bet]) -> dict[str, int]:
    """What lies on each fixed stake before the showdown."""
    put_up = sum(bet.amount for bet in bets)
    return {name: carry.get(name, 0) + put_up // len(game.stakes) for name in game.stakes}


def explain(game: Game, settlement: ev.Settlement) -> Explanation:
    hands = hands_of(settlement)
    showdown = game.play(terms_of(settlement), hands)
    bank = showdown.bank
    return Explanation(
        tuple(_verdict(game, hands, showdown, result) for result in settlement.seats),
        bank=setting_text(game.in_playing_order(bank)) if bank else None,
        bank_names=game.hand_names(bank) if bank else (),
        bank_net=-sum(result.net for result in settlement.seats) if bank else 0,
        banker_seat=settlement.banker_seat,
        pots=showdown.pots,
    )


def _verdict(game: Game, hands: Hands, showdown: Showdown, result: ev.SeatResult) -> SeatVerdict:
    seat, played, note = result.seat, result.cards, None
    comparisons: tuple[Comparison, ...] = ()
    if result.outcome == "surrender":
        note = "surrendered" if result.cards else "surrendered, with no cards recorded"
    else:
        laid, played = hands.settings[seat], setting_text(showdown.seats[seat].played)
        comparisons = game.reasons(showdown, seat)
        if foul := game.foul(laid):
            note = f"foul: {foul}" if result.outcome == "foul" else "foul, reset to the house way"
        elif len(game.hands) > 1 and played != result.cards:
            note = "hands swapped: better one first"
    action, amount = action_for(result.net), abs(result.net)
    return SeatVerdict(seat, action, amount, result.bet, result.outcome, played, comparisons, note)
