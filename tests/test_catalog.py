import pytest

from dealer_assist.catalog import load_games
from dealer_assist.errors import RefusalError
from tests.support.files import override


def test_the_six_games_deal_and_seat_as_published():
    games = {name: (game.layout, game.max_players) for name, game in load_games().items()}
    assert games == {
        "swedish-brag": ((3, 2, 1), 7),
        "swedish-brag-7": ((3, 2, 1, 1), 6),
        "swedish-brag-331": ((3, 3, 1), 6),
        "banking-six-card-brag": ((3, 3), 7),
        "bragge-5": ((5,), 8),
        "bragge-8": ((3, 3, 2), 8),
    }


def test_a_casinos_own_file_replaces_the_shipped_one_and_makes_a_new_version(tmp_path):
    override(tmp_path, "games/bragge-5.toml", "decks = 4", "decks = 6")
    shipped, own = load_games()["bragge-5"], load_games(tmp_path)["bragge-5"]
    assert (shipped.decks, own.decks) == (4, 6)
    assert shipped.digest != own.digest


def test_comments_line_ends_and_a_byte_order_mark_make_no_new_version(tmp_path):
    file = override(tmp_path, "games/bragge-5.toml", "# Options", "# Our options")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert load_games(tmp_path)["bragge-5"].digest == load_games()["bragge-5"].digest


@pytest.mark.parametrize(
    ("path", "old", "new", "named"),
    [
        ("games/bragge-5.toml", "decks = 4", "decks = 9", "`decks`"),
        ("games/bragge-5.toml", "decks = 4", 'decks = "four"', "`decks`"),
        ("games/bragge-5.toml", "decks = 4", "", "`decks`"),
        ("games/bragge-5.toml", "decks = 4", "decks = 4\njokers = 1", "`jokers`"),
        ("games/bragge-5.toml", "decks = 4", "decks = four", "decks = four"),
        ("games/bragge-5.toml", '"lowest"\n', '"low"\n', "`ace_two_three`"),
        ("games/bragge-5.toml", 'family = "bragge"', 'family = "poker"', "`family`"),
        ("games/bragge-5.toml", 'id = "bragge-5"', 'id = "other"', "`id`"),
        ("games/swedish-brag.toml", "[3, 2, 1]", "[4, 2]", "`hands`"),
        ("games/swedish-brag.toml", "max_players = 7", "max_players = 8", "`max_players`"),
        ("games/swedish-brag.toml", 'top_prial = "6"', 'top_prial = "X"', "`top_prial`"),
        ("house_ways/swedish-brag.toml", "\nAKQs", "\nAKQx", r"`hand\[0\].AKQs` is missing"),
    ],
)
def test_a_bad_file_is_named_with_its_key(tmp_path, path, old, new, named):
    file = override(tmp_path, path, old, new)
    with pytest.raises(RefusalError, match=named) as refusal:
        load_games(tmp_path)
    assert str(file) in refusal.value.message
