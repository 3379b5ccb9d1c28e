"""The checks that need nothing but an entry's own bytes and the rules that it names.

An entry is vouched for if it settles a round, its bytes are canonical, and the settlement follows
from its own record. Any other is left to the replay, which alone finds and words faults.
"""

from contextlib import suppress

from dealer_assist.audit.verify.resettle import follows_from_itself
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.entries import decode_as, encode_entry
from dealer_assist.rules.games import Game

# Canonical bytes end with the type, whose key sorts last.
_ENDING_OF_RULES = f'"type":"{ev.RulesAdopted.TYPE}"}}'.encode()
_ENDING_OF_ROUND = f'"type":"{ev.RoundSettled.TYPE}"}}'.encode()


class Voucher:
    def __init__(self) -> None:
        self._games: dict[str, Game] = {}

    def learn_rules(self, bodies: list[bytes]) -> None:
        for body in bodies:
            if body.endswith(_ENDING_OF_RULES):
                with suppress(ValueError, RecursionError):
                    game = decode_as(ev.RulesAdopted, body).data.rules
                    self._games[game.digest] = game

    def vouches_for(self, body: bytes) -> bool:
        if not body.endswith(_ENDING_OF_ROUND):
            return False
        try:
            entry = decode_as(ev.RoundSettled, body)
            settlement = entry.data.settlement
            game = self._games[settlement.rules]
            return encode_entry(entry) == body and follows_from_itself(game, settlement)
        # The replay will meet the same error, and say what it is.
        except Exception:
            return False
