"""What the screen must be: whole without scrolling, easy to touch, and accessible."""

from contextlib import closing

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dealer_assist.demo import cast
from dealer_assist.demo.history import make_demo
from dealer_assist.floor.casino import open_casino
from tests.support.browser import LARGE, SMALL, Server
from tests.support.floor import BANK, WINNER, Floor
from tests.support.terminal import full_table, sign_in

_FLAWS = """async () => {
  await document.fonts.ready;
  const flaws = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.ariaLabel ?? element.textContent;
  const outside = (a, b) =>
    a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1 || a.bottom > b.bottom + 1;
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const it of [document.documentElement, ...all("dialog, .verdict, .plate, .message p")]) {
    const isCut = it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 3;
    if (isCut) flaws.push(`cut off: ${name(it).slice(0, 60)}`);
  }
  for (const it of all("button, a, .choice, .field input, .seat-row > input")) {
    if (Math.min(box(it).width, box(it).height) < 43.99) flaws.push(`under 44 px: ${name(it)}`);
    if (outside(box(it), screen)) flaws.push(`off the screen: ${name(it)}`);
  }
  const places = all(".seat, .pots");
  places.forEach((it, index) => {
    if (outside(box(it), box(all(".felt")[0]))) flaws.push(`off the felt: ${name(it)}`);
    for (const other of places.slice(index + 1)) {
      if (overlap(box(it), box(other))) flaws.push(`${name(it)} overlaps ${name(other)}`);
    }
  });
  for (const it of all(".seat .card")) {
    if (outside(box(it), box(it.closest(".seat")))) flaws.push(`out of its seat: ${name(it)}`);
  }
  return flaws;
}"""
# Every seat swapped, with the longest reasons that Bragge has.
WORDIEST = {
    seat: f"8{suit} T{suit} Jk / Q{suit} J{suit} T{suit} / 2{suit} 3{suit}"
    for seat, suit in enumerate("shdcshdc", 1)
}


def check_fit(terminal):
    # Resizing is slow, so the present size goes first.
    for size in (SMALL, LARGE) if terminal.page.viewport_size == SMALL else (LARGE, SMALL):
        terminal.page.set_viewport_size(size)
        assert terminal.page.evaluate(_FLAWS) == [], size


def check_access(page):
    options = {"resultTypes": ["violations"]}
    violations = Axe().run(page, options=options).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("swedish-brag-7", {"max_bet": 10**9}),
        ("swedish-brag", {"bank": "player", "fee": 1050}),
        ("swedish-brag-331", {}),
        ("bragge-5", {}),
        ("bragge-8", {"fee": 50}),
    ],
)
@pytest.mark.slow
def test_a_full_table_fits_both_screens_at_every_stage(floor, deal, game, settings):
    terminal = deal(game, **settings)
    hands = WORDIEST if game == "bragge-8" else full_table(floor, seed=1)
    seats = [holder for holder in hands if holder]
    bet = "1234567.89" if "max_bet" in settings else "499.99"
    terminal.place_bets(dict.fromkeys(seats, bet) if 0 in hands else seats)
    if "bank" in settings:
        terminal.type("b5000\n")
    check_fit(terminal)
    terminal.press("Space")
    terminal.wait_for("dealing")
    terminal.press("p")
    terminal.type_hands(hands)
    terminal.wait_until_saved()
    check_fit(terminal)
    terminal.confirm()
    check_fit(terminal)
    if game == "bragge-8":
        terminal.press("o")
        terminal.wait_for("replay")
        terminal.press("p")
        check_fit(terminal)


@pytest.mark.slow
def test_the_largest_forms_fit_and_axe_finds_nothing_serious(deal):
    terminal = deal()
    terminal.place_bets({1: "10", 2: "900"})
    check_access(terminal.page)
    terminal.start_round({1: "10"})
    terminal.type_hands({0: BANK, 1: "Kh"})
    terminal.wait_until_saved()
    check_access(terminal.page)
    for key in "?mvib":
        terminal.press(key)
        expect(terminal.dialog).to_be_visible()
        check_fit(terminal)
        if key in "?v":
            check_access(terminal.page)
        terminal.press("Escape")
        terminal.wait_for_no_dialog()
    terminal.press("Backspace")
    terminal.type_hands({1: WINNER})
    terminal.confirm()
    check_access(terminal.page)
    terminal.press("l")
    terminal.allow_failed_requests(401)
    check_fit(terminal)
    check_access(terminal.page)


def test_the_picker_and_the_outage_form_are_accessible_and_form_and_card_take_a_page_each(
    floor, new_screen
):
    floor.open_table(dealer="dealer2")
    floor.open_table("bragge-8", dealer=None)
    page = new_screen().page
    sign_in(page, "dealer")
    check_access(page)
    page.get_by_role("link", name="Outage form").click()
    expect(page.locator(".outage tr")).to_have_count(10)
    expect(page.get_by_role("heading", name="House way card")).to_have_count(1)
    check_access(page)
    for paper in ("A4", "Letter"):
        assert b"/Count 2\n" in page.pdf(format=paper)


class TestInTheDemo:
    @pytest.fixture
    def server(self, tmp_path):
        make_demo(tmp_path / "demo", 0, 1, lambda done, total: None)
        with closing(open_casino(tmp_path / "demo")) as casino:
            server = Server(casino)
            yield server
            server.stop()

    def test_the_table_and_its_lock_screen_say_demo(self, new_terminal):
        terminal = new_terminal().sign_in("dealer1", "Table 2", cast.PASSWORD)
        expect(terminal.page.locator("header").get_by_text("DEMO", exact=True)).to_be_visible()
        check_fit(terminal)
        terminal.allow_failed_requests(401)
        terminal.press("l")
        expect(terminal.dialog.get_by_text("DEMO", exact=True)).to_be_visible()

    @pytest.mark.slow
    def test_the_camera_table_reads_drawn_cards_and_needs_no_camera(self, new_terminal):
        terminal = new_terminal()
        terminal.page.add_init_script("delete MediaDevices.prototype.getUserMedia")
        terminal.sign_in("dealer1", cast.CAMERA_TABLE.name, cast.PASSWORD)
        terminal.start_round({1: "10", 2: "10"})
        expect(terminal.page.locator(".card.read, .card.doubted")).to_have_count(18)
        check_fit(terminal)


class TestInGermany:
    @pytest.fixture
    def floor(self, tmp_path):
        floor = Floor(tmp_path / "casino", currency="EUR", locale="de_DE", zone="Europe/Berlin")
        yield floor
        floor.casino.close()

    def test_bets_are_typed_added_to_and_repeated_with_a_decimal_comma(self, floor, deal):
        terminal = deal()
        terminal.allow_failed_requests(422)
        terminal.type("12.50\n ")
        terminal.says("is not an amount in EUR")
        terminal.press("ArrowLeft", "Delete")
        terminal.type("12,5")
        terminal.tap("Add 5", "Lock the bets", "Every player has set")
        terminal.type_hands({0: BANK, 1: WINNER})
        assert terminal.confirm() == {1: "PAY 17,50\xa0€"}
        terminal.press("r", "Space")
        terminal.wait_for("dealing")
        assert floor.state().open_round.bets[0].amount == 1750
