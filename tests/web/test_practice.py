"""Practice: marked by the real rules, and unable to write anything."""

import pytest

from dealer_assist.catalog import card_version, load_games
from dealer_assist.rules.cards import all_cards, parse_setting, setting_text
from dealer_assist.web.practice import drills
from tests.support.floor import card_entry

GAMES = load_games()


@pytest.fixture
def ask(visit):
    dealer = visit("dealer")

    def post(what, game="swedish-brag", drill="entering", seed=1, status=200, **entry):
        body = {"game": game, "drill": drill, "seed": seed, "entry": entry}
        headers = {"X-CSRFToken": dealer.csrf_token}
        response = dealer.client.post(f"/api/practice/{what}", json=body, headers=headers)
        assert response.status_code == status, response.text
        return response.json

    post.dealer = dealer
    return post


def flat(groups):
    return [card for group in groups for card in group]


def as_dealt(deal):
    return {holder: flat(groups) for holder, groups in deal["laid"].items()}


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_practised_with_no_table_and_no_write(floor, ask, monkeypatch, game):
    # Long enough that any other route would write down the sign-in's activity.
    floor.clock.advance(seconds=30)
    size = floor.size()
    monkeypatch.setattr(floor.casino.database, "writing", lambda: pytest.fail("practice wrote"))
    assert "/practice/" + game + "/calling" in ask.dealer.get("/practice").text
    assert "PRACTICE" in ask.dealer.get(f"/practice/{game}/entering").text
    assert ask("deal", game, "calling")["questions"]
    cards = as_dealt(ask("deal", game))
    fouls = [int(seat) for seat in ask("inspection", game, cards=cards)["fouls"]]
    marks = ask("marks", game, cards=cards, confirmed_fouls=fouls)
    assert (marks["errors"], marks["asked"]) == ([], len(flat(cards.values())))
    assert floor.size() == size


def test_the_table_picker_leads_to_the_drills_that_each_game_has(ask):
    assert 'href="/practice"' in ask.dealer.get("/deal").text
    page = ask.dealer.get("/practice").text
    for path, status in {
        "swedish-brag/fouls": 200,
        "banking-six-card-brag/bank": 200,
        "banking-six-card-brag/fouls": 404,
        "bragge-8/bank": 404,
        "poker/calling": 404,
    }.items():
        assert ask.dealer.get(f"/practice/{path}").status_code == status
        assert (path in page) == (status == 200)


@pytest.mark.parametrize("game", GAMES)
def test_the_right_calls_are_what_a_real_table_records(floor, game):
    floor.open_table(game)
    dealt = drills.deal(GAMES[game], "calling", 5, 100)
    fouls = tuple(seat for seat in range(1, 5) if dealt.game.foul(dealt.laid[seat]))
    floor.lock(dict.fromkeys(range(1, 5), 1000 if dealt.game.has_bank else None))
    hands = {holder: setting_text(setting) for holder, setting in dealt.laid.items()}
    floor.settle(hands, confirmed_fouls=fouls)
    with floor.casino.reading() as repo:
        seats = repo.find_round(1).settlement.seats
    calls = [question.right for question in drills.questions(dealt, "calling")]
    if dealt.game.has_bank:
        words = {"win": "PAY", "lose": "TAKE", "push": "PUSH", "foul": "FOUL"}
        assert calls == ["FOUL" if it.seat in fouls else words[it.outcome] for it in seats]
    else:
        assert {*calls} - {"Nobody"} == {f"Seat {it.seat}" for it in seats if it.outcome == "win"}


@pytest.mark.parametrize("game", GAMES)
def test_the_right_answer_is_always_among_the_choices(game):
    for seed in range(15):
        asked = drills.questions(drills.deal(GAMES[game], "calling", seed, 100), "calling")
        assert all(question.right in question.choices for question in asked)


def test_the_foul_drill_deals_plenty_of_both():
    deals = [drills.deal(GAMES["swedish-brag"], "fouls", seed, 100) for seed in range(25)]
    answers = [each.right for dealt in deals for each in drills.questions(dealt, "fouls")]
    assert 30 < answers.count("FOUL") < 70


def test_a_wrong_card_is_an_error_and_the_order_within_a_hand_is_not(ask):
    cards = as_dealt(ask("deal", "bragge-5"))
    cards["1"].reverse()
    cards["2"][0] = next(card for card in ("2c", "3c", "4c") if card not in flat(cards.values()))
    [error] = ask("marks", "bragge-5", cards=cards)["errors"]
    assert error.startswith("seat 2 has ")


def test_what_a_table_refuses_is_refused(ask):
    seed, seat = next(
        (seed, seat)
        for seed in range(50)
        for dealt in [drills.deal(GAMES["swedish-brag"], "entering", seed, 100)]
        for seat in range(1, 5)
        if dealt.game.foul(dealt.laid[seat])
    )
    cards = as_dealt(ask("deal", seed=seed))
    refusal = ask("marks", seed=seed, cards=cards, status=422)["error"]
    assert (refusal["code"], f"seat {seat}" in refusal["message"]) == ("foul-unconfirmed", True)
    cards["1"][0] = cards["0"][0]
    assert ask("marks", seed=seed, cards=cards, status=422)["error"]["code"] == "duplicate-card"


def test_the_bank_is_marked_by_the_card():
    game = card_version(GAMES["swedish-brag"])
    dealt = drills.deal(game, "bank", 1, 100)
    rules, cards = game.setting_rules, all_cards(dealt.laid[0])
    best, greedy = rules.house_setting(cards), rules.greedy_setting(cards)

    def errors(setting):
        return drills.mark_bank(dealt, card_entry({0: setting_text(setting)})).errors

    assert errors(tuple(hand[::-1] for hand in best)) == []
    assert "The card plays" in errors(greedy)[0]
    dealt = dealt._replace(laid={0: parse_setting("2c 5d 9h / Ks Kd / 3c")})
    assert "Yours is foul" in errors(dealt.laid[0])[0]


def test_a_bank_set_with_other_cards_is_refused(ask):
    cards = as_dealt(ask("deal", drill="bank"))
    cards["0"][0] = cards["0"][1]
    refusal = ask("marks", drill="bank", cards=cards, status=422)
    assert "the bank also holds" in refusal["error"]["message"]
