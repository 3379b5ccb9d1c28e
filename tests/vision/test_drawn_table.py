from dealer_assist.catalog import load_games
from dealer_assist.rules.cards import parse_cards
from dealer_assist.vision.drawn_table import DrawnTable
from dealer_assist.vision.seats import read_seat
from dealer_assist.vision.taught import shipped_reader


def test_the_reader_finds_drawn_cards_in_the_tables_own_marks():
    table, cards = DrawnTable(load_games()["swedish-brag"], 2), parse_cards("6s Kh 9d As 4c Qd")
    picture, marks = table.picture({1: [None] * 6, 2: cards}), table.marks(10_000)

    def read(seat):
        areas = [area["corners"] for area in marks["areas"] if area["holder"] == seat]
        outlines = [[(x / 10_000, y / 10_000) for x, y in corners] for corners in areas]
        view = read_seat(shipped_reader(), picture, outlines, marks["index_size"] / 10_000)
        return {each.card: each.areas for each in view.cards if each.sure}

    assert read(1) == {}
    assert read(2) == dict(zip(cards, [(0,), (0,), (0,), (1,), (1,), (2,)], strict=True))
