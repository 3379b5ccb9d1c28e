"""Honest casinos pass and each cheat is caught, in simulated play."""

from itertools import chain, count, islice, pairwise
from random import Random

import pytest
from msgspec import msgpack, structs

from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.running import RunningTally
from dealer_assist.audit.edge.verdicts import judge
from dealer_assist.audit.verify.edge_tallies import alike
from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.settlement import hands_of
from dealer_assist.rules.cards import all_cards
from tests.support.audit_casinos import (
    CARELESS,
    CHEATS_SEAT,
    GAMES,
    GREEDY,
    HOUSE_WAY,
    RULES,
    SHARING,
    audited,
    banked_table,
    bragge_table,
    honest_casino,
    with_losers_thrown_in,
)
from tests.support.showdowns import play_against

SWEDISH = GAMES["swedish-brag"]


def dealt(rounds, game=SWEDISH, first=1, **options):
    return list(islice(banked_table(Random(first), count(first), game, **options), rounds))


def findings(records):
    (game,) = audited(records).games
    assert (game.verdict == "investigate") == bool(game.findings)
    return {(finding.test, finding.subject): finding for finding in game.findings}


def changed(entry, **fields):
    return structs.replace(entry, data=structs.replace(entry.data, **fields))


@pytest.mark.parametrize("seed", range(3))
def test_bad_players_and_wild_bets_are_not_findings(seed):
    assert [
        game.findings for game in audited(honest_casino(seed, 1_500)).games if game.findings
    ] == []


def test_theory_cards_and_setting_are_those_of_settling_each_hand_again():
    records, replayed, bet = dealt(1_000), 0, 0
    for settlement in filter(None, (record.settlement for record in records)):
        hands = hands_of(settlement).settings
        for each in (each for each in settlement.seats if each.cards):
            again = SWEDISH.setting_rules.house_setting(all_cards(hands[each.seat]))
            replayed -= play_against(SWEDISH, again, hands[0], each.bet).net
            bet += each.bet
    (game,) = audited(records).games
    parts = game.breakdown
    assert (parts.bet, parts.theory + parts.cards) == (bet, replayed)
    assert abs(parts.theory - game.theory.edge * bet) <= 0.5
    result = -sum(s.net for record in records if record.settled for s in record.settlement.seats)
    assert parts.theory + parts.cards + parts.setting + parts.no_cards.result == result
    assert min(parts.setting, parts.no_cards.hands, parts.voided.hands) > 0


@pytest.mark.slow
def test_the_verdict_turns_consistent_at_about_the_hands_forecast():
    records = dealt(9_000, GAMES["banking-six-card-brag"])
    (early,), (late,) = (audited(part, 0.08).games for part in (records[:1_000], records))
    assert (early.verdict, late.verdict) == ("too-few", "consistent")
    assert early.hands < early.breakdown.hands_needed < late.hands


def test_two_missing_aces_are_named_with_the_rounds_since_they_went():
    records = chain(dealt(1_000), dealt(80, first=1_001, cheat="short-deck"))
    found = findings(records)["deck", Subject(table=1)]
    assert {"A♥ dealt", "A♠ dealt"} <= {signal.what for signal in found.signals}
    stretch = found.signals[0].alarm
    assert 960 < stretch.first <= 1_002 < found.raised_in < stretch.last == 1_080


def test_a_short_deck_casts_no_suspicion_on_the_seats():
    assert [test for test, _ in findings(dealt(1_000, cheat="short-deck"))] == ["deck"]


def test_a_rerun_first_speaks_in_the_round_that_the_finding_names():
    records = dealt(80, cheat="short-deck")
    raised_in = min(finding.raised_in for finding in findings(records).values())
    assert findings(records[:raised_in])
    assert not findings(records[: raised_in - 1])


def test_a_shoe_without_its_jokers_is_caught():
    records = islice(bragge_table(Random(1), count(1), GAMES["bragge-5"], jokers=False), 80)
    assert findings(records)["deck", Subject(table=1)].signals[0].what == "jokers dealt"


def test_a_deck_stacked_for_the_bank_shows_in_its_hands_and_leaves_the_band():
    found = findings(dealt(6_000, cheat="stacking"))
    aces = found["hands", Subject(1, 0)].signals[0].alarm
    assert aces.observed > aces.expected
    result = found["band", Subject()].signals[0].alarm
    assert result.observed > result.expected


@pytest.mark.parametrize(
    ("cheat", "rounds", "player_banks"),
    [("peeking", 300, False), ("peeking", 300, True), ("peeking-sometimes", 800, False)],
)
def test_a_seat_that_sees_the_banks_cards_is_caught_and_no_other(cheat, rounds, player_banks):
    found = findings(dealt(rounds, cheat=cheat, player_banks=player_banks))
    assert {test for test, _ in found} == {"settings"}
    assert {who for _, who in found} == {Subject(1, CHEATS_SEAT), Subject(player="P0")}


@pytest.mark.parametrize("style", [CARELESS, SHARING])
def test_careless_players_and_a_full_table_that_shares_its_cards_are_not_peekers(style):
    assert not findings(dealt(500, style=style, fullness=1))


def test_a_dealer_who_enters_cards_in_rank_order_is_pointed_out_and_is_no_finding():
    fair = dealt(300, style=HOUSE_WAY)
    (game,) = audited([*fair, *dealt(200, first=301, cheat="sorting")]).games
    assert not game.findings
    dealers = {each.measure: each for each in game.pointers if each.kind == "dealer"}
    assert {each.subject.dealer for each in game.pointers} == {"crook", None}
    assert (
        dealers["fouls"].others
        == 0
        < 0.06
        < dealers["fouls"].stretch.observed / dealers["fouls"].stretch.expected
    )
    table = next(each for each in game.pointers if each.kind == "table")
    assert 295 < table.stretch.first <= 305
    assert not audited(fair).games[0].pointers


@pytest.mark.parametrize("player_banks", [False, True])
def test_a_payout_that_the_cards_do_not_give_is_found(player_banks):
    records = [each for each in dealt(20, player_banks=player_banks) if each.status == "settled"]
    first, *others = (wrong := records[4]).settlement.seats
    seats = (structs.replace(first, net=first.net + 1), *others)
    settlement = structs.replace(wrong.settlement, seats=seats)
    records[4] = structs.replace(wrong, settled=changed(wrong.settled, settlement=settlement))
    assert findings(records)["payouts", Subject()].rounds == [wrong.number]


def test_a_tally_that_is_saved_and_carried_on_is_that_of_one_pass():
    records = [*honest_casino(1, 150), *dealt(250, first=151, cheat="short-deck", table=9)]
    records += dealt(200, first=401, cheat="peeking", table=8)
    whole, pieces = RunningTally(), RunningTally()
    whole.add(records, RULES)
    for start, end in pairwise([0, 1, 140, 170, 333, 599, 600]):
        pieces.add(records[start:end], RULES)
        pieces = msgpack.decode(msgpack.encode(pieces), type=RunningTally)
    assert alike(pieces, whole)
    assert {"deck", "settings"} <= {f.test for g in judge(pieces, RULES).games for f in g.findings}
    pieces.add(dealt(1, first=601), RULES)
    assert not alike(pieces.games, whole.games)


def test_a_player_who_peeks_is_followed_by_reference_from_seat_to_seat():
    def moved(record):
        seat = 10 + record.number // 20
        bets = [
            structs.replace(bet, player="roamer") if bet.seat == CHEATS_SEAT else bet
            for bet in record.bets.data.bets
        ]
        return structs.replace(record, bets=changed(record.bets, table=seat, bets=tuple(bets)))

    found = findings(map(moved, dealt(400, cheat="peeking")))
    assert ("settings", Subject(player="ROAMER")) in found
    assert not any(who.seat for _, who in found)


@pytest.mark.parametrize("wiped", [False, True])
def test_a_dealer_who_voids_a_seats_losses_is_caught_even_if_the_cards_are_wiped_first(wiped):
    records = dealt(2_000, cheat="voiding")
    if wiped:
        records = [
            structs.replace(each, voided=changed(each.voided, cards=(), replaced=held))
            if each.voided and (held := each.voided.data.cards)
            else each
            for each in records
        ]
    found = findings(records)["voids", Subject(1, CHEATS_SEAT, dealer="crook")]
    assert len(found.rounds) > 20
    assert all(records[number - 1].voided for number in found.rounds)


def test_voids_with_no_cards_keep_a_game_from_ever_being_called_consistent():
    (game,) = audited(dealt(1_000, cheat="voiding-unseen")).games
    assert game.breakdown.unseen_share > 0.02
    assert (game.verdict, game.breakdown.hands_needed) == ("too-few", None)


@pytest.mark.slow
def test_voids_with_no_cards_show_in_the_hands_that_were_settled():
    found = findings(dealt(40_000, cheat="voiding-unseen"))
    assert ("dealing", Subject(1, CHEATS_SEAT, dealer="crook")) in found


def test_players_who_give_up_every_losing_hand_unseen_raise_no_alarm():
    records = dealt(1_500, GAMES["swedish-brag-331"], style=GREEDY, fullness=1)
    assert not findings(with_losers_thrown_in(records))


@pytest.mark.parametrize(("signs", "caught"), [((1,), True), ((-1,), True), ((1, -1), False)])
def test_chips_that_keep_moving_one_way_are_caught(signs, caught):
    records = [each for each in dealt(40) if each.settled]
    for at, record in enumerate(records):
        moved = (ev.SeatAmount(CHEATS_SEAT, 500 * signs[at % len(signs)]),)
        adjustment = ev.ChipsAdjusted(1, record.number, "Short paid", moved)
        entry = structs.replace(record.settled, actor="crook", data=adjustment)
        records[at] = structs.replace(record, amendments=(*record.amendments, entry))
    found = findings(records).get(("corrections", Subject(1, CHEATS_SEAT, dealer="crook")))
    assert bool(found) == caught
    assert not caught or found.rounds == [each.number for each in records]
