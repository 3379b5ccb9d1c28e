"""A house way as the TOML file that the catalog loads and a regulator reads."""

from itertools import groupby
from textwrap import wrap

from dealer_assist.rules import brag
from dealer_assist.rules.games import Game
from dealer_assist.rules.points_card import PointsCard, card_rows, steps_in_words
from dealer_assist.rules.setting import WEIGHT_SCALE, HouseWay, SettingRules


def house_way_text(game: Game, rules: SettingRules, house_way: HouseWay, command: str) -> str:
    merit = "a + b" if len(game.hands) == 2 else "ab + ac + bc - 2abc"
    explanation = (
        f"Each number is the chance, in {WEIGHT_SCALE:,}, that a hand beats or ties a good "
        "player's hand in the same place. Of all legal settings, the house way is the one with the "
        f"highest {merit}, where the letters are the chances of its hands. Of two that score "
        "alike, it is the one with the better high hand, then the better next hand. A hand is "
        'named by its ranks, with T for ten; "s" marks three cards of one suit.'
    )
    lines = [
        f"# The house way of {game.id}, made by:",
        f"#   {command}",
        "#",
        *wrap(explanation, 100, initial_indent="# ", subsequent_indent="# "),
    ]
    for place, size, weights in zip(game.places, game.hands, house_way, strict=True):
        lines += ["", f"[[hand]]  # {place} hand, best first"]
        for kind, strengths in groupby(reversed(brag.ladder(rules.top_prial, size)), brag.kind_of):
            lines += ["", f"# {kind.name.replace('_', ' ').capitalize()}"]
            lines += [f"{label} = {weights[label]}" for label in map(brag.label, strengths)]
    return "\n".join(lines) + "\n"


def card_text(game: Game, rules: SettingRules, card: PointsCard, command: str) -> str:
    explanation = (
        f"{' '.join(steps_in_words(game.places))} A line is named by the ranks of its weakest "
        'hand, with T for ten; "s" marks three cards of one suit. Anything lower is worth 0.'
    )
    lines = [
        f"# The points card of {game.id}, made by:",
        f"#   {command}",
        "#",
        *wrap(explanation, 100, initial_indent="# ", subsequent_indent="# "),
        "",
        f"layout = {list(game.layout)}",
    ]
    for place, size, bands in zip(game.places, game.hands, card, strict=True):
        lines += ["", f"[[hand]]  # {place} hand, best first"]
        labels = {points: label for label, points in bands.items()}
        for hand, points in card_rows(rules.top_prial, size, bands)[:-1]:
            lines.append(f"{f'{labels[points]} = {points}':<11}# {hand}")
    return "\n".join(lines) + "\n"
