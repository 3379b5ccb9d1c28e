"""A recorded settlement as the table is told it: PAY, TAKE or PUSH, and why.

The amounts are the ledger's. Only the words are worked out again.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.settlement import Hands, division_of, hands_of, terms_of
from dealer_assist.rules import bragge, reasons
from dealer_assist.rules import setting as banked_setting
from dealer_assist.rules.banked import play_against
from dealer_assist.rules.cards import Setting, setting_text
from dealer_assist.rules.games import BankedGame, BraggeGame, Game
from dealer_assist.rules.pots import Carry, Division, is_redeal
from dealer_assist.rules.shoe import BANK

Action = Literal["PAY", "TAKE", "PUSH"]
_SWAPPED = "hands swapped: better one first"


class SeatVerdict(Struct, frozen=True):
    seat: int
    action: Action
    amount: int
    """Never negative: the action says which way it goes."""
    bet: int
    outcome: ev.SeatOutcome
    played: str
    """The hands as they were compared, then any cards that did not play."""
    comparisons: tuple[reasons.Comparison, ...]
    note: str | None


class PotVerdict(Struct, frozen=True):
    name: str
    amount: int
    winner: int | None
    reason: str


class Explanation(Struct, frozen=True):
    seats: tuple[SeatVerdict, ...]
    bank: str | None = None
    bank_names: tuple[str, ...] = ()
    bank_net: int = 0
    banker_seat: int | None = None
    pots: tuple[PotVerdict, ...] = ()
    redeal_next: bool = False


def action_for(net: int) -> Action:
    return "PAY" if net > 0 else "TAKE" if net < 0 else "PUSH"


def hand_names(game: Game, setting: Setting) -> tuple[str, ...]:
    if isinstance(game, BankedGame):
        played = banked_setting.in_playing_order(game, setting)
        return tuple(map(reasons.brag_name, banked_setting.strengths_of(game, played)))
    hands = bragge.in_playing_order(game, setting)[: len(game.hands)]
    return tuple(reasons.bragge_name(bragge.strength_of(game, hand)) for hand in hands)


def pots_at_stake(game: Game, carry: Carry, bets: Sequence[ev.Bet]) -> dict[str, int]:
    """What lies on each of Bragge's stakes before the showdown."""
    if isinstance(game, BankedGame):
        return {}
    each = sum(bet.amount for bet in bets) // len(game.stakes)
    return {name: carry.get(name, 0) + each for name in game.stakes}


def explain(game: Game, settlement: ev.Settlement) -> Explanation:
    hands = hands_of(settlement)
    if isinstance(game, BraggeGame):
        division = division_of(game, terms_of(settlement), hands)
        return Explanation(
            tuple(_bragge_seat(game, division, hands, result) for result in settlement.seats),
            pots=_pots(division),
            redeal_next=is_redeal(game, division.carry),
        )
    bank = banked_setting.in_playing_order(game, hands.settings[BANK])
    return Explanation(
        tuple(_banked_seat(game, bank, hands, result) for result in settlement.seats),
        bank=setting_text(bank),
        bank_names=hand_names(game, bank),
        bank_net=-sum(result.net for result in settlement.seats),
        banker_seat=settlement.banker_seat,
    )


def _verdict(
    result: ev.SeatResult,
    played: str,
    comparisons: tuple[reasons.Comparison, ...],
    note: str | None,
) -> SeatVerdict:
    action, amount = action_for(result.net), abs(result.net)
    return SeatVerdict(
        result.seat, action, amount, result.bet, result.outcome, played, comparisons, note
    )


def _surrender(result: ev.SeatResult) -> SeatVerdict:
    note = "surrendered" if result.cards else "surrendered, with no cards recorded"
    return _verdict(result, result.cards, (), note)


def _banked_seat(
    game: BankedGame, bank: Setting, hands: Hands, result: ev.SeatResult
) -> SeatVerdict:
    if result.outcome == "surrender":
        return _surrender(result)
    laid = hands.settings[result.seat]
    showdown = play_against(game, laid, bank)
    note = _SWAPPED if showdown.played != laid else None
    if foul := reasons.foul_reason(game, laid):
        note = f"foul: {foul}" if showdown.outcome == "foul" else "foul, reset to the house way"
    comparisons = reasons.against_bank(game, showdown, bank)
    return _verdict(result, setting_text(showdown.played), comparisons, note)


def _bragge_seat(
    game: BraggeGame, division: Division, hands: Hands, result: ev.SeatResult
) -> SeatVerdict:
    if result.outcome == "surrender":
        return _surrender(result)
    played = division.played[result.seat]
    swapped = len(game.hands) > 1 and played != hands.settings[result.seat]
    comparisons = reasons.against_table(game, division, result.seat)
    return _verdict(result, setting_text(played), comparisons, _SWAPPED if swapped else None)


def _pots(division: Division) -> tuple[PotVerdict, ...]:
    verdicts = []
    for index, pot in enumerate(division.pots):
        if index == len(division.leaders):
            reason = (
                f"seat {pot.winner} wins both" if pot.winner else "rolls over: nobody wins both"
            )
        elif pot.winner:
            reason = f"seat {pot.winner} wins"
        else:
            seats = " and ".join(map(str, division.leaders[index]))
            reason = f"{'re-deal' if len(division.pots) == 1 else 'rolls over'}: seats {seats} draw"
        verdicts.append(PotVerdict(pot.name, pot.amount, pot.winner, reason))
    return tuple(verdicts)
