from tests.support.client import signed_by
from tests.support.floor import BANK, WINNER
from tests.support.verify import assert_verifies

TYPED = {
    "chips": ["£2,000", "", " 0.50", "5", "5.00"],
    "notes": ["20"],
    "variance_threshold": "100",
    "large_win": "1,000",
    "void_run": "3",
    "round_open_minutes": "10",
}


def test_chips_change_with_no_restart_and_an_open_count_loses_nothing(floor, visit):
    floor.open_table()
    boss = visit("boss")
    closing = boss.open_form("/shifts/1/close")
    saved = visit("admin").open_form("/settings").send(**TYPED)
    assert "→ £0.50 / £5.00 / £2,000.00" in saved.text
    assert "overrule what casino.toml said" in saved.text
    # The opener was counted in chips of £1, which may still lie in the tray.
    fresh = boss.open_form("/shifts/1/close").html
    assert [f'name="count_{each}"' in fresh for each in (200_000, 100, 2500)] == [True, True, False]
    unsigned = closing.send(count_2500="4", count_500="1", dealer_username="nobody")
    assert 'name="count_2500" value="4"' in unsigned.html
    unsigned.send(count_2500="4", count_500="1", **signed_by(dealer="dealer"))
    assert floor.shift().closed.count.total == 10_500
    assert_verifies(floor.casino)


def test_a_refused_form_keeps_what_was_typed(floor, visit):
    form = visit("admin").open_form("/settings")
    for wrong, message in (
        ({"chips": ["5", "five"]}, "is not an amount"),
        ({"chips": ["0"]}, "chip must be from"),
        ({"notes": [""]}, "different notes must be from 1 to 12"),
        ({"void_run": ""}, "run of voids must be from 1 to 20"),
    ):
        assert message in form.send(**TYPED | wrong).text
    assert 'value="five"' in form.send(**TYPED | {"chips": ["five"]}).html
    floor.set(large_win=700)
    assert "has changed since you opened it" in form.send(**TYPED).text
    assert floor.casino.large_win == 700


def test_turning_a_control_off_takes_a_pit_boss(floor, visit):
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    form, off = visit("admin").open_form("/settings"), TYPED | {"sign_with_pins": "off"}
    assert "Waiting for a signature" in form.send(**off, reason="Shared screens").text
    assert floor.casino.settings.sign_with_pins
    form = visit("admin").open_form("/settings")
    form.send(**off, reason="Shared screens", **signed_by(approver="boss"))
    assert "PIN: on → off; Shared screens" in visit("regulator").read("/exceptions")
