"""The demo's two disputes: one upheld with a correction, and one still open."""

from dealer_assist.demo import cast
from dealer_assist.demo.stage import Stage
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import CorrectRound, correct_round
from dealer_assist.floor.disputes.commands import OpenDispute, open_dispute
from dealer_assist.floor.rounds.card_entry import CardEntry
from dealer_assist.floor.rounds.queries import recent_rounds
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.games import BANK

_BOSS = cast.BOSS.username
_CHIP = 500
_ROUNDS_SEARCHED = 12


def raise_disputes(stage: Stage) -> None:
    """About the latest rounds. A demo of very few rounds may have no hand to dispute."""
    for record, result in _latest_hand(stage, "win"):
        _uphold_a_short_bet(stage, record, result)
    for record, result in _latest_hand(stage, "lose"):
        words = "The player says that the dealer moved one of their cards before the showdown."
        claim = ev.Claim(words, 2 * result.bet, result.seat)
        stage.do(open_dispute, OpenDispute(record.number, claim), _BOSS)


def _latest_hand(stage: Stage, outcome: str) -> list[tuple[RoundRecord, ev.SeatResult]]:
    with stage.casino.reading() as repo:
        found = [
            (record, result)
            for table in repo.tables()
            if table.settings.bank == "house"
            for record in recent_rounds(repo, table.id, _ROUNDS_SEARCHED)
            if record.settlement and not record.amendments
            for result in record.settlement.seats
            if result.outcome == outcome
        ]
    return sorted(found, key=lambda hand: hand[0].number)[-1:]


def _uphold_a_short_bet(stage: Stage, record: RoundRecord, result: ev.SeatResult) -> None:
    table, number, settlement = record.bets.data.table, record.number, record.settlement
    assert settlement is not None
    claim = ev.Claim(
        "The player says that their winning bet was paid a chip short.", _CHIP, result.seat
    )
    dispute = stage.do(open_dispute, OpenDispute(number, claim), _BOSS).data.dispute

    laid = {BANK: settlement.bank or ""} | {each.seat: each.cards for each in settlement.seats}
    cards: dict[int, tuple[str | None, ...]] = {
        holder: tuple(text.replace("/", " ").split()) for holder, text in laid.items()
    }
    entry = CardEntry(cards, confirmed_fouls=tuple(each.seat for each in settlement.seats))
    bets = {result.seat: result.bet + _CHIP}
    correction = CorrectRound(table, number, entry, "The bet was keyed a chip short", bets)
    stage.do(record_event, ev.TableTaken(table), record.dealer)
    corrected = stage.do(correct_round, correction, record.dealer)
    stage.do(record_event, ev.TableLeft(table), record.dealer)

    grounds = "Surveillance counted one chip more in the bet than the dealer keyed."
    decision = ev.Decision("upheld", grounds, _CHIP, (corrected.index,))
    stage.do(record_event, ev.DisputeDecided(dispute, number, decision), _BOSS)
