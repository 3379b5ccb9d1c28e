import re
from datetime import date
from html import unescape

import pytest
from sqlalchemy import event

from dealer_assist.audit.ratings import rate_visits
from dealer_assist.floor import events as ev
from dealer_assist.floor.players.commands import ShareCarry, share_carry
from dealer_assist.floor.players.references import check_reference, read_reference
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.odds.published import figures_for
from tests.support.client import spreadsheet
from tests.support.evidence import Bundle, blamed
from tests.support.floor import BANK, LOSER, SPLIT_POT, WINNER, refused
from tests.support.verify import assert_verifies

DAY = date(2026, 3, 6)
# WINNER's cards, laid as a foul.
THROWN_AWAY = "6s 6h Ac / As Ad / 6d"


@pytest.fixture
def database(either_database):
    return either_database


def seat(floor, **players):
    for player, number in players.items():
        floor.do(record_event, ev.SeatTaken(1, number, player))


def ratings(floor):
    with floor.casino.reading() as repo:
        rated = rate_visits(floor.casino, repo, (DAY, DAY), None)
    return {player: rating for (player, _), rating in rated.items()}


def test_a_rating_is_exact_by_visit_and_period_and_corrections_count(floor, visit):
    floor.open_table()
    seat(floor, m1=1)
    floor.play({0: BANK, 1: WINNER}, 1000)
    floor.clock.advance(minutes=2)
    floor.play({0: BANK, 1: LOSER}, 3000)
    floor.clock.advance(minutes=1)
    floor.lock({1: 5000})
    floor.settle({0: BANK, 1: THROWN_AWAY}, confirmed_fouls=(1,))
    floor.lock({1: 7000})
    floor.void()
    floor.correct(2, {0: BANK, 1: WINNER})
    floor.do(
        record_event, ev.ChipsAdjusted(1, 1, "short pay", (ev.SeatAmount(1, 50),)), approver="boss"
    )
    floor.close_shift()
    floor.clock.advance(days=1)
    floor.open_shift()
    floor.take_table()
    seat(floor, M1=2)
    floor.play({0: BANK, 2: LOSER}, 2000)
    with floor.casino.reading() as repo:
        edge = figures_for(repo.games()[0])["house-way", "house-way"].edge
    boss = visit("boss")
    later, first, both = spreadsheet(boss.get("/players/rating?player=m1&format=csv"))
    assert first == {
        "Gaming day": "2026-03-06",
        "Minutes": "3",
        "Hands": "3",
        "Average bet": "30.00",
        "Total bet": "90.00",
        "Player's win": "-9.50",
        "Fees": "0.00",
        "Actual win": "9.50",
        "Theoretical win": f"{90 * edge:.2f}",
        "Cost of settings": "100.00",
    }
    assert (later["Actual win"], both["Actual win"], both["Hands"]) == ("20.00", "29.50", "4")
    [row] = spreadsheet(boss.get("/players?player=1&format=csv"))
    assert (row["Player"], row["Visits"], row["Total bet"]) == ("M1", "2", "110.00")
    assert len(spreadsheet(boss.get("/players?by=visit&format=csv"))) == 2
    assert "M1 2 3 4" in boss.read("/players?first_day=2020-01-01")
    assert "No such reference" in boss.read("/players?player=_")
    assert boss.get("/players/rating?player=M2").status_code == 404


def test_where_a_player_banks_the_house_wins_only_its_fees(floor):
    floor.open_table(bank="player", fee=100)
    seat(floor, B=1, P=2)
    floor.lock({2: 1000}, banker_seat=1, cover=50_000)
    floor.settle({0: BANK, 2: WINNER})
    banker, player = map(ratings(floor).get, "BP")
    assert (banker.players_win, banker.total_bet, banker.house_win) == (-1000, 0, 0)
    assert (player.players_win, player.house_win, player.theoretical_win) == (1000, 100, 100)


def test_a_share_of_the_carry_counts_as_won(floor):
    floor.open_table("bragge-8")
    seat(floor, A=1, B=2)
    floor.play(SPLIT_POT)
    assert sum(each.players_win for each in ratings(floor).values()) == -200
    floor.do(share_carry, ShareCarry(1), "boss")
    assert [each.players_win for each in ratings(floor).values()] == [0, 0]
    floor.play(SPLIT_POT)
    floor.close_shift()
    floor.open_shift()
    floor.do(share_carry, ShareCarry(1), "boss")
    assert [each.players_win for each in ratings(floor).values()] == [0, 0]


def test_a_reference_is_added_afterwards_and_put_right(floor, visit, tmp_path):
    floor.open_table()
    for _ in range(3):
        floor.play({0: BANK, 1: WINNER})
    floor.finish_shift(explanation="no chips were counted")
    boss = visit("boss")
    link = re.search(r'href="(.*?)">Add a reference', boss.get("/shifts/1/players").text)[1]
    form = boss.open_form(unescape(link))
    typed = {"first_round": "1", "last_round": "3", "reason": "Card shown"}
    assert "not a name" in form.send(**typed, player="Jo Smith").text
    assert "with 4711, in 3 hands" in form.send(**typed, player=";4711?").text
    stale = boss.open_form(unescape(link)).send(**typed, player="9")
    assert "seat 1 is on record with 4711" in stale.text
    last = floor.do(record_event, ev.PlayerAmended(1, 1, (3,), "4711", "M2", "Moved"), "boss")
    assert {player: each.hands for player, each in ratings(floor).items()} == {"4711": 2, "M2": 1}
    assert "round 3: 4711 → M2; Moved" in boss.read("/exceptions")
    with refused("bad-seats"):
        floor.do(record_event, ev.PlayerAmended(1, 2, (3,), "", "M2", "Absent"), "boss")
    assert_verifies(floor.casino)
    bundle = Bundle(floor.casino, tmp_path / "bundle")
    bundle.change(last.index, "data.was", "")
    bundle.sign()
    assert blamed(bundle.verify()) == [("conflict", last.index)]


@pytest.mark.parametrize(
    "typed",
    ["47110", " 47110\r\n", ";47110?", "%47110?;47110?", "]C047110", "471 10", "４７１１０"],
)
def test_a_reference_is_the_same_typed_or_scanned(typed):
    assert read_reference(typed) == "47110"


@pytest.mark.parametrize("typed", ["Jo Smith", "%B4711^SMITH/JO^2512?", ";4711=2512?", ";?"])
def test_a_name_or_a_bank_card_is_no_reference(typed):
    with refused("bad-text"):
        check_reference(read_reference(typed))


@pytest.mark.parametrize("database", [None])
def test_a_players_page_reads_only_that_players_hands_in_the_period(floor, visit):
    floor.open_table()
    seat(floor, M1=1)
    floor.play({0: BANK, 1: WINNER})
    boss, statements = visit("boss"), []
    with floor.casino.reading() as repo:
        event.listen(
            repo.connection.engine,
            "before_cursor_execute",
            lambda *call: statements.append(call[2:4]),
        )
        boss.read("/players/rating?player=M1")
        plans = [
            [row[3] for row in repo.connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)]
            for sql, values in list(statements)
            if re.search(r"\b(hands|rounds|shifts|journal)\b", sql)
        ]
    assert not [step for plan in plans for step in plan if step.startswith("SCAN")]
    latest, in_period = (plan for plan in plans if any("hands" in step for step in plan))
    # With no sorting, the walk back through the index ends at its first row.
    assert "hands_by_player (player=?)" in latest[0]
    assert not any("TEMP B-TREE" in step for step in latest)
    assert "hands_by_player (player=? AND round>? AND round<?)" in in_period[0]
