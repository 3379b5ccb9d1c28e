"""A shipped game keeps its digest. With another, every table that plays it would look changed."""

import re

DIGESTS = {
    "banking-six-card-brag": "090fcd61169ff90c39c53d2295a550cb138b6943b2bd1b8c1b5c38c0258f13d3",
    "bragge-5": "72137a128d8210ea604bf8c22cf74ce5d029deaf1d25735a7ced11217649994d",
    "bragge-8": "1a04ec57d5b9d0eab7156361761e7ea76fb55e72626f1096a8ee33adabc66e4b",
    "swedish-brag": "bed02d93666ed5e9f6f138c09da99819ee64ddb597856eea04240f489b95c33e",
    "swedish-brag-331": "01fa8fe47cfa03fa0aef3b7eab7289ca7b079107d3b96ef0ffaeda3a25a72533",
    "swedish-brag-7": "eda17ad5b86e2ae0426e8fbd503167abd31d1589a997102044f73bcb4bd2ec05",
}


def test_the_six_shipped_games_are_offered_under_their_released_digests(site):
    # This page reads the game files, and links to a new table for each one's digest.
    offered = re.findall(r"rules=([0-9a-f]{64})", site.get("admin", "/tables").text)
    assert [game for game, digest in DIGESTS.items() if digest not in offered] == []
