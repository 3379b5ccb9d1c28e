"""The families of games."""

from dealer_assist.rules.families.banked import BankedGame
from dealer_assist.rules.families.bragge import BraggeGame

StoredGame = BankedGame | BraggeGame
"""What a game file or a `rules-adopted` entry is decoded to. Its `family` key says which."""
