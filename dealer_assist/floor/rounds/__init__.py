"""Rounds, from the bets to a settlement or a void."""
