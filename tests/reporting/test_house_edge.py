"""The house-edge PDF, read back and set against a ledger made through the real use cases."""

import re
from datetime import date
from importlib.resources import files

import pytest
from click.testing import CliRunner

from dealer_assist.audit.edge.evidence import Alarm
from dealer_assist.audit.edge.findings import Signal, finding
from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.scope import audit_casino, parse_tolerance, whole_month
from dealer_assist.cli import main
from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.corrections.commands import CorrectRound, correct_round
from dealer_assist.floor.rounds.commands import SettleRound, settle_round
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.reporting.house_edge import house_edge_pdf
from dealer_assist.reporting.house_edge_figures import ShowOdds
from dealer_assist.reporting.house_edge_words import rounds_text
from tests.support.floor import BANK, LOSER, WINNER, card_entry
from tests.support.pdf import pdf_pages, pdf_text

# Set the house way, these cards beat BANK. As laid, they are foul.
FOUL = "As 6s 3d / Ac Ad / 5h"
EVERYTHING = RoundFilter()


def pages(floor, chosen=EVERYTHING):
    with floor.casino.reading() as repo:
        return pdf_pages(house_edge_pdf(floor.casino, repo, chosen, "Test Boss"))


def audited(floor, **filters):
    with floor.casino.reading() as repo:
        return audit_casino(floor.casino, repo, RoundFilter(**filters), 0.02).games


def reset_fouls(floor):
    """Puts a second version of Swedish Brag on file."""
    shipped = (files("dealer_assist.config") / "games" / "swedish-brag.toml").read_text()
    (floor.casino.folder / "games").mkdir(exist_ok=True)
    own = shipped.replace('player_foul = "loses"', 'player_foul = "reset"')
    (floor.casino.folder / "games" / "swedish-brag.toml").write_text(own)


@pytest.fixture
def eventful(floor):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER, 2: LOSER}, 1_999)
    floor.lock({1: 5_000})
    floor.settle({0: BANK, 1: FOUL}, confirmed_fouls=(1,))
    floor.lock({1: 300, 2: 700})
    floor.settle({0: BANK, 1: WINNER}, surrendered=(1, 2))
    floor.lock({1: 1_100, 2: 400})
    floor.void(entry=card_entry({0: BANK, 1: LOSER, 2: "As Ac"}))
    # Recorded as a win, corrected to a loss, and the player has gone.
    won = floor.play({0: BANK, 1: WINNER}, 2_500).data.round
    correction = CorrectRound(1, won, card_entry({0: BANK, 1: LOSER}), "Typo", write_off=(1,))
    floor.do(correct_round, correction, approver="boss")
    floor.do(
        record_event, ev.ChipsAdjusted(1, 1, "Short", (ev.SeatAmount(1, 100),)), approver="boss"
    )
    late = ev.LateEntry("Form 7", (ev.SeatAmount(1, -600),))
    command = SettleRound(1, floor.lock({1: 1_000}), card_entry({0: BANK, 1: LOSER}), late)
    floor.do(settle_round, command, approver="boss")
    floor.lock({1: 9_900})
    return floor


def test_every_kind_of_round_lands_on_its_own_line_and_adds_up_to_the_cent(eventful):
    first, *rest = pages(eventful)
    text = " ".join([first, *rest])
    # 127.98 was bet with cards. The house won 88.00 of it, and would have lost 18.00.
    for line in (
        "Theory: the exact edge on these bets +£6.29",
        "+ Cards: the luck of the deal -£24.29",
        "+ Setting: play other than the house way +£106.00",
        "= Hands with cards 6 £127.98 +£88.00",
        "Hands surrendered with no cards 1 £7.00 +£7.00 -£7.00 +£7.00",
        "All settled hands 7 £134.98 +£95.00",
        "Voided rounds 2 £15.00 £0.00 +£7.00 +£15.00",
        # 50.00 written off, 1.00 adjusted, and 4.00 not taken in the late entry.
        "All 5 1 1 7 £134.98 £0.00 -£55.00",
        "Test Dealer (dealer) 6 1 1 1 1 +£11.00",
    ):
        assert line in text
    assert "Swedish Brag £134.98 +£95.00 70.38% -100.00% 100.00% -14.06% 4.92%" in text
    assert "Within luck" in text
    assert "settled 5 rounds again from the recorded cards, and every payout on record is" in first
    assert "is right. 1 more was voided. In 3 rounds other chips moved" in first
    assert "the house's result is -£18.00 against +£6.29 in theory. It is inside" in first
    assert "The rounds are too few for the result to show a cheat" in first
    assert "Swedish Brag -£18.00 +£6.29 -£127.98 +£127.98" in first
    assert "Test Dealer (dealer) 6 4 66.67% 1 16.67%" in text
    assert "Rounds still open, and left out: 1." in first


def test_a_huge_sum_is_printed_whole(floor):
    floor.open_table(max_bet=10**11)
    floor.play({0: BANK, 1: LOSER, 2: WINNER}, 10**11)
    first, *rest = pages(floor)
    assert "Swedish Brag £2,000,000,000.00 £0.00" in " ".join([first, *rest])
    assert "All settled hands 2 £2,000,000,000.00 £0.00" in " ".join(rest)


def test_no_activity_is_said_with_the_filters(eventful):
    chosen = RoundFilter(first_day=date(2026, 3, 7), game="swedish-brag", table=1, dealer="dealer")
    (page,) = pages(eventful, chosen)
    assert "No activity" in page
    assert (
        "Gaming days from 7 Mar 2026 to now · game swedish-brag · Table 1 · "
        "dealer Test Dealer (dealer) · tolerance 2 points"
    ) in page


@pytest.mark.parametrize("game", ["swedish-brag", "bragge-8"])
@pytest.mark.parametrize("cards", [{}, {1: "As As As / As As / As"}])
def test_a_game_of_nothing_but_voids_is_reported(floor, game, cards):
    floor.open_table(game)
    floor.lock({1: 500} if game == "swedish-brag" else [1, 2])
    floor.void("foreign-card" if cards else "misdeal", entry=card_entry(cards))
    assert "All 0 0 1 0 £0.00" in " ".join(pages(floor))


def test_a_void_whose_cards_cannot_all_be_in_one_deck_counts_as_unseen(floor):
    floor.open_table()
    floor.lock({1: 100, 2: 200, 3: 400})
    hands = {0: BANK, 1: LOSER.replace("7s", "Kh"), 2: WINNER.replace("Ad", "Jk"), 3: LOSER}
    floor.void(entry=card_entry(hands))
    assert audited(floor)[0].breakdown.voided == (3, 700, 0, 100, 700)


def test_rule_versions_and_banks_are_never_pooled_and_a_missing_figure_is_never_borrowed(floor):
    floor.open_table()
    floor.play({0: BANK, 1: LOSER}, 1_000)
    floor.open_table(dealer="dealer2", bank="player", fee=50)
    floor.play({0: BANK, 2: WINNER}, 2_000, table=2, banker_seat=1, cover=2_000)
    reset_fouls(floor)
    floor.do(record_event, ev.TableLeft(1))
    floor.play({0: BANK, 1: LOSER}, 4_000, table=floor.open_table())
    old, new, player = games = audited(floor)
    assert [(each.verdict, each.bet) for each in games] == [
        ("too-few", 1_000),
        ("no-theory", 4_000),
        ("no-edge", 2_000),
    ]
    assert player.actual is None
    text = " ".join(pages(floor))
    assert f"Swedish Brag ({old.game.digest[:8]})" in text
    assert f"({new.game.digest[:8]}) £40.00 +£40.00 100.00% -100.00% 100.00% – missing" in text
    assert "dealer-assist edge --game swedish-brag --player house-way --banker house-way" in text
    assert "Table 2, seat 1 0 0 0.00% 0.00% 1 100.00% 50.00% -£20.00" in text
    assert "Table 2, seat 2 1 1 100.00% 100.00% 0 0.00% 50.00% +£20.00" in text
    assert [each.bet for each in audited(floor, dealer="dealer2")] == [2_000]


def test_bragge_has_fees_frequencies_and_shares_but_no_edge(floor):
    floor.open_table("bragge-5", fee=25)
    floor.play({1: "As Ks Qs 2d 7c", 2: "9h 9d 4c 6s Jh"})
    floor.play({1: "2c 5d 9s Jc 7h", 2: "3h 8d Qc 6c Th", 3: "Jk Ah Ad 3c 8s"})
    text = " ".join(pages(floor))
    assert "No house edge Players play each other. Fees: £1.25." in text
    assert "Actual against theoretical edge" not in text
    assert "Table 1, seat 1 2 1 50.00% 41.67% £0.00" in text
    assert "Straight flush 1 20.00% Three of a kind 1 20.00%" in text
    assert "Seen 1 3 1 2 2 1 3 2 2 2 1 1 2 2" in text


def test_a_finding_is_on_page_one_and_lists_its_rounds(floor):
    floor.open_table(name="<b>Łódź</b> & co")
    for _ in range(30):
        floor.lock({3: 500})
        floor.void(entry=card_entry({0: BANK, 3: LOSER}))
    first, *rest = pages(floor)
    assert re.search(r"Investigate: \d findings in 1 game", first)
    assert first.index("Found Swedish Brag: ") < first.index("Tests Failed: ")
    text = " ".join([first, *rest])
    assert "voids favour one side: Test Dealer (dealer), <b>Łódź</b> & co, seat 3." in text
    assert "Wins less losses, set the house way: -30, where honest play averages -1.5" in text
    assert "Rounds (30): 1–30." in text


def test_a_list_of_rounds_that_is_cut_short_says_what_is_left(floor):
    every_other = Signal("aces", Alarm(2, 200, 100, 0, 50, 20, 1))
    rounds = list(range(2, 202, 2))
    with floor.casino.reading() as repo:
        deck, voids = (
            rounds_text(ShowOdds(repo), finding(test, Subject(1), [every_other], listed), rounds)
            for test, listed in (("deck", ()), ("voids", rounds))
        )
    assert "158, 160, and all 20 of its other settled rounds up to 200" in deck
    assert voids.endswith("196, 198, 200.")


def test_corrections_that_all_favour_one_seat_are_a_finding(floor):
    floor.open_table()
    for _ in range(30):
        lost = floor.play({0: BANK, 2: LOSER}).data.round
        correction = CorrectRound(1, lost, card_entry({0: BANK, 2: WINNER}), "Typo")
        floor.do(correct_round, correction, approver="boss")
    assert (
        "corrections favour one side: Test Dealer (dealer), Table 1, seat 2. "
        "Changes for them, out of 30: 30,"
    ) in " ".join(pages(floor))


@pytest.mark.parametrize("typed", ["1.5", " 1,5 ", "1.50%", "1.5 points"])
def test_a_tolerance_is_read_as_people_type_it(typed):
    assert parse_tolerance(typed) == 0.015


@pytest.mark.parametrize("typed", ["0", "0.02", "-2", "51", "nan", "1e1", "1,000", "%"])
def test_a_tolerance_out_of_range_is_refused(typed):
    with pytest.raises(RefusalError, match="in points"):
        parse_tolerance(typed)


def run(tmp_path, *options):
    out = tmp_path / "edge.pdf"
    return CliRunner().invoke(main, ["report", "house-edge", "--out", str(out), *options]), out


def test_the_command_audits_all_play_unless_told_otherwise(eventful, tmp_path):
    _, out = run(tmp_path)
    assert "All play · all games" in pdf_text(out.read_bytes())
    options = "--table", "table 1", "--dealer", "Dealer", "--to", "2026-03-06", "--tolerance", "5"
    _, out = run(tmp_path, *options)
    text = pdf_text(out.read_bytes())
    assert "up to 6 Mar 2026 · all games · Table 1 · dealer Test Dealer (dealer)" in text
    assert "a departure of 5 points" in text
    assert "£134.98 +£95.00" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--game", "poker"], "no game 'poker'"),
        (["--table", "9"], "no table '9'"),
        (["--dealer", "nobody"], "'nobody'"),
        (["--from", "2026-03-07", "--to", "2026-03-06"], "ends before it starts"),
    ],
)
def test_a_filter_that_names_nothing_is_refused(floor, tmp_path, options, cause):
    result, out = run(tmp_path, *options)
    assert (result.exit_code, out.exists()) == (2, False)
    assert cause in result.output


def test_a_closed_month_gets_the_range_for_one_look_and_fouls_get_a_pointer(floor):
    floor.open_table()
    for _ in range(50):
        floor.play({0: BANK, 1: LOSER})
        floor.lock({1: 1_000})
        floor.settle({0: BANK, 1: FOUL}, confirmed_fouls=(1,))
    floor.clock.advance(days=30)
    floor.close_shift()
    first, *rest = pages(floor, whole_month("2026-03"))
    # 2.58 standard deviations of 100 bets of 10.00, either side of the theory.
    assert re.search(r"Swedish Brag £0.00 \+£49.\d\d \S+ \S+ -£208.\d\d \+£307.\d\d", first)
    assert "also inside the narrower range" in first
    assert re.search(r"Test Dealer \(dealer\): \d+% of (hands were foul|bets were lost)", first)
    assert "weak players look the same" in " ".join(rest)
    assert "single look" not in pages(floor)[0]


def test_a_closed_month_of_few_rounds_says_why_it_has_no_range_for_one_look(floor):
    floor.open_table()
    floor.play({0: BANK, 1: LOSER})
    floor.clock.advance(days=30)
    floor.close_shift()
    assert "No game has rounds enough" in pages(floor, whole_month("2026-03"))[0]
