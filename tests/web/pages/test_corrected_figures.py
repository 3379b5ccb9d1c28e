"""A shift that was mistyped and corrected has the figures of one that was typed rightly."""

import csv
import io
from contextlib import closing
from random import Random

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import CorrectRound, correct_round
from dealer_assist.floor.rounds.commands import AmendBets, SettleRound, amend_bets, settle_round
from dealer_assist.floor.shifts.details import shift_details
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting.shift_report import shift_report
from dealer_assist.rules.cards import DECK, all_cards
from dealer_assist.web.app import create_app
from tests.support.client import Visitor
from tests.support.floor import FLOAT, Floor
from tests.support.pdf import pdf_text
from tests.support.random_rounds import entry_for
from tests.support.verify import assert_verifies

ROUNDS, SEATS = 10, (1, 2, 3)
TABLES = {
    "house bank": {"game": "swedish-brag"},
    "player bank": {"game": "banking-six-card-brag", "bank": "player", "fee": 25},
    "carry": {"game": "bragge-8", "fee": 25},
}
LISTS = (
    *(f"/shifts/1/{part}.csv" for part in ("summary", "ledger", "count", "dealers")),
    *(f"/{page}?format=csv" for page in ("shifts", "dealers", "rounds")),
    *(f"/gaming-day?csv={part}" for part in ("tables", "games")),
    "/rounds?format=csv&amount=250",
    "/house-edge.csv",
)
ABOUT_EXCEPTIONS = {"Status", "Corrections", "Net as first settled", "Bets entry", "Closing entry"}


def deal(game, seats, random):
    cards = random.sample(DECK, game.cards_needed(len(seats)))
    hands = {
        holder: tuple(cards.pop() for _ in range(game.cards)) for holder in game.holders(seats)
    }
    if game.setting_rules:
        hands = {each: all_cards(game.setting_rules.house_setting(hands[each])) for each in hands}
    bets = {seat: random.choice([500, 2500, 25_000]) if game.has_bank else None for seat in seats}
    return hands, bets


def play_a_shift(floor, table, seed, *, errs):
    """The true cards and bets depend on the seed alone."""
    truth, slips, to_correct = Random(seed), Random(-seed - 1), []
    floor.open_table(**table)
    with floor.casino.reading() as repo:
        game = repo.game(floor.state().settings.rules)
    for number in range(1, ROUNDS + 1):
        turn = floor.state().bank_turn(game) or 1
        banker = {"banker_seat": turn, "cover": 10**6} if table.get("bank") else {}
        seats = [seat for seat in SEATS if seat != banker.get("banker_seat")]
        true_hands, true_bets = hands, bets = deal(game, seats, truth)
        kinds = ["both"] if number == 1 else ["cards", "bets", "both", "noticed", "none"]
        slip = slips.choice(kinds) if errs else "none"
        wrong_hands, wrong_bets = deal(game, seats, slips)
        hands = wrong_hands if slip in ("cards", "both") else hands
        bets = wrong_bets if slip in ("bets", "both", "noticed") else bets
        floor.do(record_event, ev.DeckChanged(1))
        floor.lock(bets, **banker)
        if slip == "noticed" and bets != true_bets:
            floor.do(amend_bets, AmendBets(1, number, bets := true_bets, "keyed wrongly", **banker))
        floor.do(settle_round, SettleRound(1, number, entry_for(hands, ())))
        if (hands, bets) != (true_hands, true_bets):
            amounts = true_bets if game.has_bank else {}
            to_correct.append(CorrectRound(1, number, entry_for(true_hands, ()), "slip", amounts))
        slips.shuffle(to_correct)
        while to_correct and (number == ROUNDS or slips.random() < 0.3):
            floor.do(correct_round, to_correct.pop(), approver="boss")
    floor.close_shift(tray=FLOAT)
    floor.count_drop(100_000)
    floor.sign_off(explanation="the tray was not really counted")


def figures_of(floor):
    regulator, figures = Visitor(create_app(floor.casino), "regulator"), {}
    for url in LISTS:
        answer = regulator.get(url)
        assert answer.mimetype == "text/csv", url
        rows = csv.DictReader(io.StringIO(answer.data.decode("utf-8-sig")))
        figures[url] = [
            {key: row[key] for key in row.keys() - ABOUT_EXCEPTIONS}
            for row in rows
            if not row.get("Column", "").startswith("Corrections")
            and row.get("Game") != "Corrections"
            and row.get("Row") != "Tests"
        ]
    with floor.casino.reading() as repo:
        details = shift_details(floor.casino, repo, floor.shift())
        report = pdf_text(shift_report(floor.casino, repo, floor.shift(), "boss", hands=True))
    hands = report.partition("Every hand")[2].replace(" · CORRECTED", "").partition("Page ")[0]
    large_wins = details.exception_counts.get("Large win")
    return figures | {"chart": details.running_result, "large": large_wins, "hands": hands}


def compare(tmp_path, table, seed):
    figures = []
    for errs in (False, True):
        floor = Floor(tmp_path / str(errs))
        with closing(floor.casino):
            play_a_shift(floor, TABLES[table], seed, errs=errs)
            assert bool(assert_verifies(floor.casino).corrections) == errs
            figures.append(figures_of(floor))
    for name, typed_rightly in figures[0].items():
        assert figures[1][name] == typed_rightly, name


@pytest.mark.parametrize("table", TABLES)
def test_every_figure_follows_the_corrections(tmp_path, table):
    compare(tmp_path, table, seed=0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 11))
@pytest.mark.parametrize("table", TABLES)
def test_every_figure_follows_the_corrections_of_many_shifts(tmp_path, table, seed):
    compare(tmp_path, table, seed)
