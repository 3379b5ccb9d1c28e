"""What people type into a search finds the same on either database."""

from dealer_assist.floor.events import Role
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.floor.staff.commands import AddStaff, add_staff
from dealer_assist.floor.staff.dealer_figures import dealer_figures
from tests.support.client import visible_text
from tests.support.floor import BANK, PASSWORD, WINNER

HUGE = "9" * 30
FIELDS = ("page", "number", "shift", "table", "seat", "player", "dealer", "outcome", "kind", "game")


def test_no_page_fails_on_a_huge_number_or_a_nul(table, app, visit):
    table.play({0: BANK, 1: WINNER})
    boss = visit("boss")
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and rule.arguments == {"number"}:
            for number in (2**31, HUGE):
                assert boss.get(rule.build({"number": number})[1]).status_code in (403, 404), rule
    for path in ("/shifts", "/slips", "/exceptions", "/dealers", "/rounds"):
        for field in FIELDS if path == "/rounds" else ("page", "kind", "table"):
            for value in ("999999999", "a\0b"):
                answer = boss.get(path, query_string={field: value})
                refused = 400 if (path, field) == ("/slips", "kind") else 422
                assert answer.status_code in (200, refused), (path, field, value)
    answer = visit().submit("/sign-in", username="bo\0ss", password=PASSWORD)
    assert "Wrong username or password" in visible_text(answer)


def test_people_are_in_the_order_of_their_usernames_code_points(floor):
    for username in ("a-z", "a_b", "a.c", "a1"):
        floor.do(add_staff, AddStaff(username, "Someone", Role.DEALER, PASSWORD), "admin")
    with floor.casino.reading() as repo:
        assert [each.username for each in repo.people()][:4] == ["a-z", "a.c", "a1", "a_b"]


def test_a_dealers_pace_is_a_float(table):
    table.lock({1: 1000})
    table.clock.advance(seconds=32)
    table.settle({0: BANK, 1: WINNER})
    with table.casino.reading() as repo:
        (figures,) = dealer_figures(repo, RoundFilter())
    assert repr(figures.rounds_an_hour) == "112.5"
