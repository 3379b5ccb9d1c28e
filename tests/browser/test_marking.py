"""A pit boss marks a camera: Chromium's fake one, through the real reader."""

import pytest
from playwright.sync_api import expect

from dealer_assist.catalog import load_games
from dealer_assist.rules.cards import parse_cards
from dealer_assist.vision.drawn_table import DrawnTable
from tests.browser.test_screen import check_access
from tests.support.table_scenes import knocked
from tests.support.terminal import sign_in


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.slow
def test_areas_are_moved_over_the_cards_by_mouse_touch_and_keys(floor, fake_camera, new_screen):
    floor.open_table(seats=1)
    table = DrawnTable(load_games()["swedish-brag"], 1)
    # The cards lie a tenth of the picture to the right of the starting areas.
    fake_camera.show(knocked(table.picture({1: parse_cards("6s Kh 9d As 4c Qd")}), shift=-0.1))
    screen = new_screen(has_touch=True, viewport={"width": 1280, "height": 900})
    page = screen.page
    sign_in(page, "boss")
    page.get_by_role("link", name="Camera").click()
    page.get_by_label("Overhead").check()
    expect(page.get_by_role("status")).to_contain_text("No card is read surely")

    area = page.get_by_role("button", name="Seat 1, High")
    step = page.locator(".stage").bounding_box()["width"] / 25
    x, y = middle_of(area)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + step, y)
    page.mouse.up()
    touch = screen.context.new_cdp_session(page)
    for kind, steps in (("touchStart", [1]), ("touchMove", [2]), ("touchEnd", [])):
        points = [{"x": x + each * step, "y": y} for each in steps]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    area.press("Shift+ArrowRight")
    assert middle_of(area) == pytest.approx((x + 2.5 * step, y), abs=2)
    page.get_by_label("A hand").check()
    area.press("1")
    corner = page.get_by_role("button", name="Corner 1")
    left, top = middle_of(corner)
    page.keyboard.press("Shift+ArrowLeft")
    assert middle_of(corner) == pytest.approx((left - step / 2, top), abs=2)
    expect(page.get_by_role("row", name="Seat 1")).to_have_text("Seat 16♠ K♥ 9♦A♠ 4♣Q♦")
    expect(page.get_by_role("status")).to_contain_text("6 of 6. They are large enough")
    check_access(page)

    size = floor.size()
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("status").first).to_have_text("The camera is marked.")
    camera = floor.state().camera
    assert (camera.mode, bool(camera.landmarks), floor.size()) == ("overhead", True, size + 1)
    middles = {it.holder: sum(x for x, _ in it.corners) / 4 for it in camera.areas if it.hand == 1}
    assert middles[1] == pytest.approx(6000, abs=20)

    page.get_by_role("link", name="Camera").click()
    expect(page.get_by_role("status")).to_contain_text("6 of 6")
