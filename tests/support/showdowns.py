"""One seat against the bank."""

from dealer_assist.rules.games import BANK, Hands, Terms


def showdown_against(game, setting, bank, bet=1):
    return game.play(Terms({1: bet}, None, 0, {}), Hands({BANK: bank, 1: setting}, ()))


def play_against(game, setting, bank, bet=1):
    return showdown_against(game, setting, bank, bet).seats[1]
