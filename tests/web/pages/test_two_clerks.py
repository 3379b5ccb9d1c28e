"""Two clerks count a drop, each blind."""

import pytest

from dealer_assist.errors import Code
from dealer_assist.floor import events as ev
from dealer_assist.floor.shifts.commands import CountDrop, count_drop
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.floor.unit_of_work import record_event
from tests.support.floor import PASSWORD, count_of, refused
from tests.support.verify import assert_verifies


@pytest.fixture(autouse=True)
def open_table(floor):
    floor.set(two_clerks_count_the_drop=True)
    floor.open_table()
    yield
    assert_verifies(floor.casino)


def count(floor, clerk, amount, **details):
    return floor.do(count_drop, CountDrop(1, count_of(amount), **details), clerk)


def count_together(floor, amount=5000):
    floor.close_shift()
    for clerk in ("cage", "cage2"):
        count(floor, clerk, amount)


def test_a_difference_is_resolved_before_the_drop_is_recorded(floor, visit):
    floor.close_shift()
    first, second = visit("cage"), visit("cage2")
    left_open = second.open_form("/shifts/1/drop")
    page = first.open_form("/shifts/1/drop").send(count_5000="7", count_2000="13")
    assert "A second clerk must now count" in page.text

    page = left_open.send(count_5000="7", count_2000="12")
    assert "Count these again: £20.00." in page.text
    assert "610" not in page.text
    assert 'value="13"' not in page.html
    assert "£610" not in second.read("/cage")
    assert floor.shift().drop is None
    assert "counts of the drop of shift 1 differ" in visit("boss").read("/floor")

    assert "The drop of shift 1 is £610.00" in page.send(count_5000="7", count_2000="13").text
    shift = visit("boss").read("/shifts/1")
    assert "Test Cage and Test Cage2" in shift
    assert "a count of £590.00; another clerk's count differs" in shift


def test_one_clerk_cannot_count_twice_or_name_a_colleague(floor):
    floor.close_shift()
    for _ in range(2):
        count(floor, "cage", 5000)
    assert floor.shift().drop is None
    with refused(Code.SIGNATURE_NEEDED):
        floor.do(record_event, ev.DropCounted(1, count_of(5000)), "cage")
    with refused(Code.CONFLICT, "second clerk is misstated"):
        floor.do(record_event, ev.DropCounted(1, count_of(4000), counted_with="cage"), "cage2")


def test_a_slips_clerk_is_neither_counter_and_the_other_goes_on_alone(floor):
    floor.slip("fill", 100)
    floor.close_shift()
    with refused(Code.FORBIDDEN, "signed a slip"):
        count(floor, "cage", 5000)
    alone = count(floor, "cage2", 5000, absent="no third clerk tonight")
    floor.sign_off(explanation="looked into")
    assert floor.shift().stage == "signature owed"
    floor.sign_late(alone, "cage")
    assert floor.shift().stage == "signed off"


def test_a_recount_takes_two_as_well(floor):
    count_together(floor)
    floor.sign_off()
    floor.amend("drop", 6000, actor="cage")
    assert (floor.shift().drop.count.total, floor.shift().stage) == (5000, "signed off")
    floor.amend("drop", 6000, actor="cage2")
    assert (floor.shift().drop.count.total, floor.shift().stage) == (6000, "awaiting sign-off")


def test_a_mistaken_recount_ends_when_both_find_the_recorded_drop(floor):
    count_together(floor)
    floor.amend("drop", 6000, actor="cage")
    assert floor.amend("drop", 5000, actor="cage2").data.differs
    floor.amend("drop", 5000, actor="cage")
    assert (floor.shift().blind_counts, floor.shift().amended) == ({}, [])


def test_the_second_counter_signs_no_slip_while_a_third_clerk_could(floor):
    count_together(floor)
    floor.do(add_staff, AddStaff("cage3", "Test Cage3", ev.Role.CAGE, PASSWORD), "admin")
    with refused(Code.FORBIDDEN, "counted this shift's drop"):
        floor.amend("fill", 100, cage="cage")
    floor.do(record_event, ev.StaffAccessChanged("cage3", False), "admin")
    floor.amend("fill", 100, cage="cage")
    assert floor.shift().slip_total("fill") == 100


def test_turning_the_control_off_lets_a_waiting_count_through(floor):
    floor.close_shift()
    count(floor, "cage", 5000)
    floor.set(two_clerks_count_the_drop=False)
    count(floor, "cage", 5000)
    assert (floor.shift().stage, floor.shift().blind_counts) == ("awaiting sign-off", {})
