"""The printed card, followed as a dealer would: from its words, with the test's own ranking."""

import random
import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner

from dealer_assist.audit.edge.replay import Replay
from dealer_assist.catalog import card_version, load_games
from dealer_assist.cli import main
from dealer_assist.reporting.points_card import card_pdf, printed_card
from dealer_assist.rules.cards import parse_cards
from tests.support.client import visible_text
from tests.support.files import override
from tests.support.floor import refused
from tests.support.pdf import pdf_pages

CARDS = {name: card_version(game) for name, game in load_games().items() if game.has_bank}
RANKS = "23456789TJQKA"
WORDS = "two three four five six seven eight nine ten jack queen king ace"
HIGH_CARD, PAIR, FLUSH, RUN, RUNNING_FLUSH, PRIAL = range(6)
each_game = pytest.mark.parametrize("game", CARDS.values(), ids=list(CARDS))


@cache
def strength(hand, top_prial):
    ranks = [RANKS.index(card[0]) for card in hand]
    ranks.sort(key=lambda rank: (ranks_of(hand).count(rank), rank), reverse=True)
    suited = len(hand) == 3 and len({card[1] for card in hand}) == 1
    if len(set(ranks)) == len(hand) - 2:
        return PRIAL, 13 if RANKS[ranks[0]] == top_prial else ranks[0]
    if len(set(ranks)) == len(hand) - 1:
        return PAIR, *ranks
    if ranks == [12, 1, 0] or (len(hand) == 3 and ranks[0] - ranks[2] == 2):
        return RUNNING_FLUSH if suited else RUN, 13 if ranks == [12, 1, 0] else ranks[0]
    return FLUSH if suited else HIGH_CARD, *ranks


def ranks_of(hand):
    return [RANKS.index(card[0]) for card in hand]


def weakest_in(line):
    """The least `strength` that a printed line describes."""
    kinds = {"pair": PAIR, "flush": FLUSH, "run": RUN, "running flush": RUNNING_FLUSH}
    if line == "Anything lower":
        return ()
    if line.startswith("Any "):
        return (kinds[line[4:]],)
    names = re.findall(r"[a-z]+|10|\d", line.lower().replace("sixes", "six"))
    kind = next((kinds[name] for name in names if name in kinds), HIGH_CARD)
    known = {name: rank for rank, name in enumerate(WORDS.split())}
    known |= {face: rank for rank, face in enumerate([*"23456789", "10", *"jqka"])}
    ranks = [known[name.removesuffix("s")] for name in names if name.removesuffix("s") in known]
    return (
        (kind, 13)
        if kind == RUN and ranks == [12, 0, 1]
        else (kind, *ranks)[: 2 if kind == RUN else 3]
    )


def settings_of(cards, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        left = [card for card in cards if card not in hand]
        yield from ((hand, *rest) for rest in settings_of(left, sizes[1:]))


def followed(card, cards, top_prial):
    sizes = [int(re.search(r"\d", column.title)[0]) for column in card.columns]
    places = [column.title.split()[0].lower() for column in card.columns]
    ties = [places.index(place) for place in re.findall(r"better (\w+) hand", card.steps[-1])]
    lines = [[(weakest_in(name), points) for name, points in each.rows] for each in card.columns]

    def merit(hands):
        points = (
            next(points for least, points in column if hand >= least)
            for hand, column in zip(hands, lines, strict=True)
        )
        return sum(points), [hands[place] for place in ties]

    every = ([strength(hand, top_prial) for hand in each] for each in settings_of(cards, sizes))
    return max((hands for hands in every if hands == sorted(hands, reverse=True)), key=merit)


def deals(game, count):
    """Short decks too, in which pairs, runs and flushes compete."""
    chance = random.Random(17)
    for _ in range(count):
        ranks = chance.choice([RANKS, RANKS, chance.sample(RANKS, 5), "A23QK"])
        yield chance.sample([rank + suit for rank in ranks for suit in "cdhs"], game.cards)


@each_game
@pytest.mark.parametrize("count", [120, pytest.param(20_000, marks=pytest.mark.slow)])
def test_following_the_printed_words_gives_the_advised_setting(game, count):
    card, hands = printed_card(game), list(deals(game, count))
    typed = "\n".join(map(" ".join, hands))
    advised = CliRunner().invoke(main, ["advise", "--game", game.id, "--strategy", "card"], typed)
    for cards, line in zip(hands, advised.stdout.splitlines(), strict=True):
        laid = [tuple(hand.split()) for hand in line.split("/")]
        assert sorted(sum(laid, ())) == sorted(cards)
        strengths = [strength(hand, game.top_prial) for hand in laid[: len(game.hands)]]
        assert strengths == followed(card, cards, game.top_prial), line


@each_game
def test_the_audit_sets_by_the_card_as_the_table_does(game):
    rules, hands = game.setting_rules, [parse_cards(" ".join(each)) for each in deals(game, 80)]
    at_the_table = [list(rules.strengths_of(rules.house_setting(hand))) for hand in hands]
    assert Replay(rules).house_way(np.array(hands)).T.tolist() == at_the_table


def test_each_card_is_one_side_with_every_line(floor):
    for game in CARDS.values():
        with floor.casino.reading() as repo:
            [page] = pdf_pages(card_pdf(floor.casino, repo, game, "Test Boss"))
        card = printed_card(game)
        lines = [f"{hand} {points}" for column in card.columns for hand, points in column.rows]
        assert [each for each in (*card.steps, *lines, game.digest) if each not in page] == []


@pytest.mark.parametrize("rules", [load_games()["swedish-brag"], CARDS["swedish-brag"]])
def test_the_outage_form_and_the_terminal_carry_the_card_with_either_house_way(floor, visit, rules):
    floor.open_table(rules=rules.digest)
    floor.add_table("swedish-brag-331")
    floor.add_table("bragge-5")
    dealer = visit("dealer")
    for visitor, cards in ((dealer, 1), (visit("boss"), 2)):
        form = visible_text(visitor.get("/outage-form"))
        assert form.count("House way card:") == cards
        assert "K-Q high 10" in form
    assert '["K-Q high", 10]' in dealer.get("/terminal").text


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("KQ = 10", "KQ = 8", r"`hand\[1\].KQ` must be worth more than the weaker K2"),
        ("KQ = 10", "QK = 10", "is not a hand of 2 cards"),
        ("A = 9", "A = 100", "must be from 1 to 99"),
    ],
)
def test_a_faulty_card_is_named_and_stops_no_table(floor, visit, old, new, fault):
    floor.open_table()
    override(floor.casino.folder, "points_cards/swedish-brag.toml", old, new)
    with refused("bad-file", fault):
        card_version(load_games()["swedish-brag"], floor.casino.folder)
    assert visit("dealer").get("/terminal").status_code == 200


def test_a_game_whose_hands_were_changed_is_offered_no_card(tmp_path):
    override(tmp_path, "games/swedish-brag-7.toml", "discards = 1", "discards = 0")
    assert card_version(load_games(tmp_path)["swedish-brag-7"], tmp_path) is None
