"""Whatever anyone tries, in whatever order, every chip is accounted for, and there is a way out."""

from collections import Counter
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from dealer_assist.catalog import load_games
from dealer_assist.errors import RefusalError
from dealer_assist.floor import events as ev
from dealer_assist.floor.requests import Request
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.ledger import store
from tests.support.evidence import reopen
from tests.support.floor import FLOAT, PASSWORD, Floor
from tests.support.postgres import PostgresFloor, slow_on_postgres
from tests.support.random_mending import MENDING_MOVES, MENDING_MUST_HAPPEN, MendingPlay
from tests.support.random_rounds import MAX_BET
from tests.support.verify import assert_verifies
from tests.support.way_out import assert_can_be_finished

BANKED = ("swedish-brag", "swedish-brag-7", "swedish-brag-331", "banking-six-card-brag")
BANKED_TABLES = [(game, bank) for game in BANKED for bank in ("house", "player")]
BRAGGE_TABLES = [("bragge-5", "none"), ("bragge-8", "none")]
DUMPS = [select(table) for table in store.metadata.sorted_tables if table is not store.entries]
MOVES = {
    **dict.fromkeys(("lock", "open_shift", "configure", "change_deck", "shuffle"), 1),
    **dict.fromkeys(("take_table", "hand_over", "leave_table", "arrive", "order_slip"), 1),
    **dict.fromkeys(("void", "adjust", "depart", "decline_bank", "void_slip"), 2),
    **dict.fromkeys(("burn", "change_staff", "settle_late", "count_drop", "sign_off"), 3),
    **dict.fromkeys(("amend_bets", "amend_burn", "all_set"), 2),
    **dict.fromkeys(("share_carry", "close_shift"), 4),
    **dict.fromkeys(("sign_slip", "correct"), 8),
    "settle": 12,
    **MENDING_MOVES,
}
MID_ROUND = (
    "settle",
    "settle_late",
    "void",
    "void_alone",
    "burn",
    "amend_bets",
    "amend_burn",
    "all_set",
)
EVERY_TABLE = {" ".join(kind) for kind in (*BANKED_TABLES, *BRAGGE_TABLES)}
MUST_HAPPEN = {
    *("win", "push", "lose", "foul", "draw", "surrender", "unseen hand", "over the limit"),
    *("void", "late entry", "re-deal", "share-out", "unclaimed", "carry kept overnight"),
    *("adjust", "write-off", "write-off replaced", "bet corrected", "carry corrected"),
    *("amend bets", "amend burn", "all set", "settled again", "shared by a correction"),
    *("player bank corrected", "exposed burn", "shoe-shuffled", "deck-changed", "bank-declined"),
    *("seat-taken", "seat-left", "table-handed-over", "table-left", "take-over"),
    *("fill", "credit", "void a signed slip", "drop", "recount", "sign-off", "change of game"),
    *("add staff", "disable", "enable", "set password", "repeat", "reused id", "restart"),
    *MENDING_MUST_HAPPEN,
}


class Evening:
    def __init__(self, floor, kinds, happened):
        self.floor, self.happened = floor, happened
        self.recorded, self.ids, self.plays = [], count(), []
        games = load_games(floor.casino.folder)
        for name in ("dealer3", "dealer4", "dealer5"):
            floor.do(add_staff, AddStaff(name, name, ev.Role.DEALER, PASSWORD), "admin")
        for game, bank in kinds:
            limits = {"min_bet": 35, "max_bet": 35} if bank == "none" else {"max_bet": MAX_BET}
            fee = 0 if bank == "house" else 15
            table = floor.add_table(game, bank=bank, seats=4, fee=fee, **limits)
            self.plays.append(MendingPlay(floor, table, games))
            self.plays[-1].chips.open_shift(floor.open_shift(table), FLOAT)

    def step(self, random):
        play, luck = random.choice(self.plays), random.random()
        if luck < 0.02:
            self.restart(random)
        elif luck < 0.08 and self.recorded:
            self.repeat(random)
        else:
            self.move(play, random.choices(list(MOVES), MOVES.values())[0], random)

    def move(self, play, name, random):
        """Usually deals on to a moment when the move might be allowed. Then tries it anyway."""
        play.look(random)
        for _ in range(4 if play.chance(0.8) else 0):
            if play.next_step() == (play.settle if name in MID_ROUND else play.lock):
                break
            self.attempt(play, play.next_step()())
        self.attempt(play, getattr(play, name)())

    def attempt(self, play, attempt):
        people = {each.username: each for each in play.people}
        actor, approver = attempt.actor, play.someone(ev.Role.PIT_BOSS)
        if play.chance(0.1):
            actor = play.random.choice([*people, "nobody"])
        if play.chance(0.1):
            approver = play.random.choice([*people, actor, None, None, "nobody"])

        def holds(name, *roles):
            return name in people and people[name].active and people[name].role in roles

        roles = {
            "sign slip": (ev.Role.CAGE, ev.Role.DEALER),
            "sign late": (ev.Role.CAGE, ev.Role.DEALER),
            "set password": tuple(ev.Role),
        }.get(attempt.name, (people[attempt.actor].role,))
        is_illegal = (
            attempt.illegal
            or not holds(actor, *roles)
            or (attempt.needs_approval and not holds(approver, ev.Role.PIT_BOSS))
        )
        request, before = Request(actor, f"request-{next(self.ids)}", approver), self.everything()
        try:
            entry = attempt.use_case(self.floor.casino, request, attempt.command)
        except RefusalError as refusal:
            self.happened[f"refused: {refusal.code}"] += 1
            entry = None
        if entry is None:
            assert self.everything() == before, f"a refusal changed something: {attempt}"
            return
        assert not is_illegal, f"{request} was allowed {attempt}"
        self.happened.update([attempt.name, *(attempt.then(entry.data) or ())])
        self.recorded.append((attempt, request, entry))
        play.look(play.random)
        self.check_chips(play)
        touched = {play.state.shift, getattr(entry.data, "shift", None)} - {None}
        assert_can_be_finished(self.floor.casino, sorted(touched), play.random)

    def repeat(self, random):
        """However much later, a request gets its first answer, and its id serves no other."""
        (attempt, request, entry), (other, _, _) = random.choices(self.recorded, k=2)
        before = self.everything()
        assert attempt.use_case(self.floor.casino, request, attempt.command) == entry
        self.happened["repeat"] += 1
        if other.command != attempt.command:
            with pytest.raises(RefusalError, match="already recorded"):
                other.use_case(self.floor.casino, request, other.command)
            self.happened["reused id"] += 1
        assert self.everything() == before

    def restart(self, random):
        self.floor.clock.advance(minutes=random.choice([-5, 1, 600]))
        reopen(self.floor)
        self.happened["restart"] += 1

    def everything(self):
        with self.floor.casino.reading() as repo:
            rows = [set(repo.connection.execute(dump)) for dump in DUMPS]
            return store.ledger_size(repo.connection), rows

    def check_chips(self, play):
        chips, state = play.chips, play.state
        assert +Counter(state.carry) == chips.carry
        house = 0
        for number, counted in chips.shifts.items():
            shift = self.floor.shift(number)
            house += shift.tally.expected_win
            assert shift.tally.expected_win == counted.won
            assert shift.tally.not_paid - shift.tally.not_collected == counted.written_off
            if counted is chips.shift:
                slips = shift.slip_total("fill") - shift.slip_total("credit")
                on_paper = shift.opened.count.total + slips + shift.tally.expected_win
                assert chips.tray == on_paper + counted.miscounted
            if shift.drop:
                assert shift.variance == counted.miscounted
            assert len(shift.owed) == counted.owed
        bets = state.open_round.bets if state.open_round else ()
        on_felt = state.carry_total + sum(bet.amount + bet.fee for bet in bets)
        assert chips.seats.total() + on_felt + house == 0, "money was made or lost"

    def finish(self):
        for play in self.plays:
            play.look(None)
            self.check_chips(play)
            assert_can_be_finished(self.floor.casino, play.chips.shifts, Random(0))
        assert_verifies(self.floor.casino)


@pytest.fixture
def new_floor(request, tmp_path, either_database):
    folders = (tmp_path / str(number) for number in count())
    if either_database is None:
        return lambda: Floor(next(folders))
    cluster = request.getfixturevalue("cluster")
    return lambda: PostgresFloor(next(folders), cluster.new_database())


def run_machine(new_floor, examples, steps):
    happened = Counter()
    seeds = st.integers(0, 2**32).map(Random)

    class Casino(RuleBasedStateMachine):
        evening = None

        @initialize(banked=st.sampled_from(BANKED_TABLES), bragge=st.sampled_from(BRAGGE_TABLES))
        def open_tables(self, banked, bragge):
            self.evening = Evening(new_floor(), [banked, bragge], happened)

        @rule(random=seeds)
        def play_on(self, random):
            for _ in range(5):
                self.evening.step(random)

        @rule(table=st.integers(0, 1), name=st.sampled_from(list(MOVES)), random=seeds)
        def try_a_move(self, table, name, random):
            self.evening.move(self.evening.plays[table], name, random)

        def teardown(self):
            if self.evening:
                self.evening.finish()
                self.evening.floor.casino.close()

    # Each try at shrinking would found a casino, and a seed has no simpler form.
    limits = settings(
        max_examples=examples,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Casino, settings=limits)
    return happened


@slow_on_postgres
def test_money_is_conserved_and_a_refusal_changes_nothing(new_floor):
    assert run_machine(new_floor, examples=3, steps=12)["settle"]


@pytest.mark.slow
def test_money_is_conserved_over_many_evenings(new_floor):
    happened = run_machine(new_floor, examples=40, steps=50)
    print(sorted(happened.items()))
    assert MUST_HAPPEN - happened.keys() == set()


@slow_on_postgres
def test_money_is_conserved_through_every_rare_action(new_floor):
    """Seeded without Hypothesis, whose draws change with its version. Plays until all are seen."""
    happened, random = Counter(), Random(1)
    evenings = [
        Evening(new_floor(), kinds, happened)
        for kinds in (BANKED_TABLES[:4], BANKED_TABLES[4:], BRAGGE_TABLES)
    ]
    # Every table deals, and five-card Bragge re-deals, before an admin can change its game.
    for _ in range(100):
        if not happened["re-deal"]:
            evenings[2].move(evenings[2].plays[0], "settle", random)
    for evening in evenings:
        for play in evening.plays * 5:
            evening.move(play, "settle", random)
    for _ in range(3000):
        random.choices(evenings, [1, 1, 2])[0].step(random)
        if happened.keys() >= MUST_HAPPEN | EVERY_TABLE:
            break
    for evening in evenings:
        evening.finish()
        evening.floor.casino.close()
    print(sorted(happened.items()))
    assert (MUST_HAPPEN | EVERY_TABLE) - happened.keys() == set()
