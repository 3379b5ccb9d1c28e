from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.commands import VoidRound, void_round
from dealer_assist.floor.shifts import commands as shifts
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import BANK, FLOAT, card_entry, count_of, refused
from tests.support.postgres import slow_on_postgres

pytestmark = slow_on_postgres

GONE = "went home ill"


def owed(floor):
    return [f"{absence.matter}: {absence.role}" for absence in floor.shift().owed]


def count_alone(floor, clerk):
    return floor.do(shifts.count_drop, shifts.CountDrop(1, count_of(0), absent=GONE), clerk)


def test_a_slip_that_never_came_is_voided_without_the_cage_and_the_signature_stays_owed(table):
    slip = table.slip("fill", 5000, signers=("cage",))
    with refused("signature-needed", "the cage must sign; if a signer is absent, say why"):
        table.do(record_event, ev.SlipVoided(1, slip, "never came"), "boss")
    void = table.do(record_event, ev.SlipVoided(1, slip, "never came", absent=GONE), "boss")
    table.finish_shift()
    assert (table.shift().stage, owed(table)) == ("signature owed", ["the void of fill 1: cage"])
    for signer, code in (("cage2", "forbidden"), ("dealer", "conflict"), ("boss", "forbidden")):
        with refused(code):
            table.sign_late(void, signer)
    table.sign_late(void, "cage")
    assert table.shift().stage == "signed off"
    with refused("conflict", "owes no signature"):
        table.sign_late(void, "cage")


def test_a_slip_whose_chips_moved_counts_on_the_pit_bosss_word(table):
    slip = table.slip("credit", 5000, signers=())
    with refused("forbidden"):
        table.do(record_event, ev.SlipSigned(1, slip, GONE), "dealer")
    vouched = table.do(record_event, ev.SlipSigned(1, slip, GONE), "boss")
    assert table.shift().slip_total("credit") == 5000
    table.sign_late(vouched, "cage")
    assert (owed(table), table.shift().slip(slip).cage.by) == (["credit 1: dealer"], "cage")
    table.close_shift()
    with refused("forbidden", "signed a slip"):
        table.do(shifts.count_drop, shifts.CountDrop(1, count_of(0)), "cage")


def test_a_tray_is_counted_and_amended_without_a_dealer(floor):
    opening = shifts.OpenShift(floor.add_table(), count_of(FLOAT), "", absent=GONE)
    entries = [
        floor.do(shifts.open_shift, opening, "boss"),
        floor.do(record_event, ev.ShiftClosed(1, 1, count_of(5), "", GONE), "boss"),
        floor.amend("closer", FLOAT, dealer=None, absent=GONE),
    ]
    matters = ("the opener", "the closer", "the amendment of the closer")
    assert owed(floor) == [f"{matter}: dealer" for matter in matters]
    for entry in entries:
        floor.sign_late(entry, "dealer2")
    assert owed(floor) == []


def test_a_missing_signature_and_a_reason_for_it_go_together(table):
    for dealer, why, code in (
        ("", "", "signature-needed"),
        ("", " ", "bad-text"),
        ("dealer", GONE, "conflict"),
    ):
        with refused(code):
            table.do(record_event, ev.ShiftClosed(1, 1, count_of(FLOAT), dealer, why), "boss")


def test_a_lone_clerk_counts_the_drop_and_any_other_signs_for_it(table):
    table.slip("fill", 100)
    table.slip("fill", 100, signers=("cage2", "dealer"))
    table.close_shift()
    drop = count_alone(table, "cage")
    table.sign_off()
    with refused("forbidden", "another clerk must sign"):
        table.sign_late(drop, "cage")
    table.sign_late(drop, "cage2")
    assert table.shift().stage == "signed off"


def test_after_two_clerks_have_counted_one_of_them_can_still_sign_a_slip(table):
    table.finish_shift()
    table.amend("drop", 500, actor="cage")
    missed = table.amend("fill", 500, cage=None, absent=GONE)
    with refused("forbidden", "counted this shift's drop"):
        table.sign_late(missed, "cage")
    table.sign_late(missed, "cage2")
    assert owed(table) == []


def test_a_pit_boss_voids_a_round_whose_dealer_has_gone_and_keeps_its_cards(table):
    number = table.lock({1: 500})
    table.draft(1, card_entry({0: BANK}))
    table.do(record_event, ev.TableLeft(1))
    voiding = VoidRound(1, number, "other", "left open", absent=GONE)
    with refused("forbidden"):
        table.do(void_round, voiding, "dealer2")
    void = table.do(void_round, voiding, "boss")
    assert [held.holder for held in void.data.cards] == [0]
    table.finish_shift()
    assert owed(table) == ["the void of round 1: dealer"]
    with table.casino.reading() as repo:
        assert repo.round(number).dealer == "dealer"
    table.sign_late(void, "dealer")
    assert table.shift().stage == "signed off"
