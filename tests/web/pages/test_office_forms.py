import pytest

from dealer_assist.catalog import load_games
from dealer_assist.floor import events as ev
from dealer_assist.web.app import create_app
from tests.support.client import Visitor, signed_by, visible_text
from tests.support.files import override
from tests.support.floor import KINGS, PASSWORD, Floor

RULES = load_games()["swedish-brag"].digest
NEW_PASSWORD = {"password": PASSWORD, "password_again": PASSWORD}
TABLE = {"rules": RULES, "name": "Salon", "bank": "house", "min_bet": "£5", "max_bet": "1,000"}


def test_an_admin_adds_a_person_and_a_table(floor, visit):
    admin = visit("admin")
    admin.submit(
        "/staff/new", name="Zoë Łukasz <b>", username=" Zoe ", role="dealer", **NEW_PASSWORD
    )
    admin.submit("/tables/new", **TABLE)
    assert floor.state().settings == ev.TableSettings("Salon", RULES, "house", 7, 500, 100_000, 0)
    assert "Zoë Łukasz <b> zoe dealer" in admin.read("/staff")
    assert visit("zoe").get("/").status_code == 302


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"max_bet": "1,50"}, "The maximum bet: '1,50' is not an amount in GBP"),
        ({"max_bet": "4"}, "The maximum bet must be from £5.00"),
        ({"fee": "1"}, "takes no fee"),
        ({"seats": "8"}, "takes 1 to 7 seats"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(visit, change, cause):
    response = visit("admin").submit("/tables/new", **TABLE | change)
    assert (response.status_code, cause in visible_text(response)) == (422, True)
    for name in ("name", "min_bet", *change):
        assert f'name="{name}" value="{(TABLE | change)[name]}"' in response.text


def test_a_bad_game_file_is_named_to_the_admin(floor, visit):
    override(floor.casino.folder, "games/bragge-5.toml", "decks = 4", "decks = 0")
    assert "bragge-5.toml: `decks`" in visible_text(visit("admin").get("/tables"))


def test_a_german_casino_counts_in_its_own_notation(tmp_path):
    floor = Floor(tmp_path / "berlin", currency="EUR", locale="de_DE", zone="Europe/Berlin")
    floor.add_table()
    boss = Visitor(create_app(floor.casino), "boss")
    boss.submit("/tables/1/open", count_100="1.000", loose="1.000,50", **signed_by(dealer="dealer"))
    assert "Less opener 2.000,50 €" in boss.read("/shifts/1")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"count_500": "2"}, "The dealer must sign"),
        (
            {"count_500": "2", "dealer_username": "dealer", "dealer_password": "no"},
            "wrong username",
        ),
        ({"count_500": "2"} | signed_by(dealer="boss"), "cannot act as dealer"),
        ({"count_500": "2.5"} | signed_by(dealer="dealer"), "number of £5.00: '2.5'"),
        ({"loose": "-1"} | signed_by(dealer="dealer"), "negative"),
        (signed_by(dealer="dealer"), "Nothing was counted"),
    ],
)
def test_a_table_opens_only_on_a_real_count_with_the_dealers_own_password(
    floor, visit, fields, cause
):
    floor.add_table()
    assert cause in visible_text(visit("boss").submit("/tables/1/open", **fields))
    assert floor.state().shift is None


def test_a_double_click_on_any_form_records_once(floor, visit):
    people = {name: visit(name) for name in ("admin", "boss", "cage2")}
    bragge = {"rules": load_games()["bragge-5"].digest, "name": "Snug", "stake": "1"}

    def click_twice(user, path, recorded=1, **fields):
        size, request_id = floor.size(), f"request-{floor.size()}"
        first, second = (
            people[user].submit(path, request_id=request_id, **fields) for _ in range(2)
        )
        assert (first.status_code, second.status_code, first.location) == (
            302,
            302,
            second.location,
        )
        assert floor.size() == size + recorded, path

    click_twice("admin", "/staff/new", name="New", username="new", role="cage", **NEW_PASSWORD)
    click_twice("admin", "/staff/person/new", **NEW_PASSWORD)
    click_twice("admin", "/staff/person/new", change="disable")
    click_twice("admin", "/tables/new", recorded=2, **bragge)
    click_twice("admin", "/tables/1", **bragge | {"seats": "4"})
    click_twice("boss", "/tables/1/open", count_500="10", **signed_by(dealer="dealer"))
    click_twice("boss", "/shifts/1/fill", count_500="10")
    click_twice("boss", "/slips/1", **signed_by(signer="cage"))
    click_twice("boss", "/slips/1/void", reason="not needed", **signed_by(cage="cage"))
    floor.take_table()
    floor.play({1: KINGS, 2: KINGS})
    click_twice("boss", "/shifts/1/share-carry")
    click_twice("boss", "/shifts/1/close", count_500="10", **signed_by(dealer="dealer"))
    click_twice("cage2", "/shifts/1/drop", loose="0")
    click_twice("boss", "/shifts/1/sign-off", counted_win="0")


def test_a_request_over_the_size_limit_is_refused(visit):
    assert visit("admin").submit("/staff/new", name="x" * 70_000).status_code == 413
