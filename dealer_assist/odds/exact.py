"""The outcome of every ordered pair of disjoint hands, counted without visiting the pairs.

By inclusion-exclusion, the bank's hands that share no card with the player's are all hands, less
those that hold one given card of the player's, plus those that hold two, and so on. So for each
set of shared cards, the hands that hold it are played against each other, and the wins are added
or taken away. Suits never rank, so one set stands for its whole class.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import comb
from queue import SimpleQueue
from typing import NamedTuple

import numpy as np
from numba import njit

from dealer_assist.odds.choices import Choices, choices, first_best, steps_of
from dealer_assist.odds.dominance import Field, beaten, empty_field, fill
from dealer_assist.odds.hands import Classes, Ints, classes_holding, suit_classes
from dealer_assist.odds.published import Banker, Figure, Player, edge_command
from dealer_assist.rules.cards import ACE
from dealer_assist.rules.games import Game
from dealer_assist.rules.setting import SettingRules

_ALL_RANKS = range(2, ACE + 1)
# Each thread keeps a tally of its own, so more of them would cost memory.
_THREADS = 2
_HANDS_PER_JOB = 2_000_000


class Count(NamedTuple):
    win: int
    push: int
    lose: int


class _Job(NamedTuple):
    shared: Ints
    weights: Ints
    """For each set of shared cards, the size of its class, negative for an odd number of cards."""
    hands: int


class _Workspace(NamedTuple):
    """One thread's wins for each of the player's choices, and its scratch arrays."""

    wins: Ints
    members: Ints
    times: Ints
    bank_codes: Ints
    bank_times: Ints
    field: Field


def exact_figure(
    game: Game,
    rules: SettingRules,
    player: Player,
    banker: Banker,
    progress: Callable[[int, int], None],
) -> Figure:
    """Where either side follows the card, `game` is the card version. `rules` hold the table."""
    win, push, lose = count_pairs(rules, player, banker, _ALL_RANKS, progress, game.setting_rules)
    return Figure(
        game=game.id,
        digest=game.digest,
        player=player,
        banker=banker,
        method="exact",
        win=win,
        push=push,
        lose=lose,
        total=win + push + lose,
        command=edge_command(game, player, banker),
    )


def count_pairs(
    rules: SettingRules,
    player: Player,
    banker: Banker,
    ranks: Sequence[int],
    progress: Callable[[int, int], None],
    card: SettingRules | None = None,
) -> Count:
    """Count the player's wins, pushes and losses, with a deck of these ranks in four suits."""
    classes = suit_classes(len(ranks), rules.cards)

    def chosen_by(strategy: Player) -> Choices:
        followed = card if strategy == "card" else rules
        assert followed is not None
        return choices(followed, strategy, classes.masks, ranks)

    with ThreadPoolExecutor(_THREADS) as pool:
        own, bank = pool.map(chosen_by, (player, banker))

    def wins_of(codes: Ints, then: Callable[[int, int], None]) -> Ints:
        return _wins(classes, len(ranks), rules.cards, Choices(codes, own.starts), bank.codes, then)

    if len(rules.hands) == 3:
        wins = not_lost = wins_of(own.codes, progress)
    else:
        # Add a dummy third hand. If it loses, two of three is a win; if it wins, at least a push.
        wins = wins_of(own.codes, lambda done, total: progress(done, 2 * total))
        not_lost = wins_of(own.codes + 1, lambda done, total: progress(total + done, 2 * total))
    chosen = first_best(wins + not_lost, own.starts)
    deck = 4 * len(ranks)
    total = comb(deck, rules.cards) * comb(deck - rules.cards, rules.cards)
    win, lose = int(wins[chosen].sum()), total - int(not_lost[chosen].sum())
    return Count(win, total - win - lose, lose)


def _wins(
    classes: Classes,
    ranks: int,
    cards: int,
    own: Choices,
    bank: Ints,
    progress: Callable[[int, int], None],
) -> Ints:
    """For each choice, the disjoint pairs that it wins, over all the hands of its class."""
    spaces: SimpleQueue[_Workspace] = SimpleQueue()
    for _ in range(_THREADS):
        members, bank_codes, bank_times = np.zeros((3, len(bank)), np.int32)
        wins, times = np.zeros(len(own.codes), np.int64), np.zeros(len(bank), np.int8)
        spaces.put(_Workspace(wins, members, times, bank_codes, bank_times, empty_field()))

    def run(job: _Job) -> int:
        space = spaces.get()
        _play_sharing(classes, ranks, cards, own, bank, job.shared, job.weights, space)
        spaces.put(space)
        return job.hands

    jobs = list(_jobs(ranks, cards))
    done, total = 0, sum(job.hands for job in jobs)
    with ThreadPoolExecutor(_THREADS) as pool:
        for hands in pool.map(run, jobs):
            done += hands
            progress(done, total)
    tally = spaces.get().wins
    while not spaces.empty():
        tally += spaces.get().wins
    _play_itself(own, bank, (-1) ** cards * classes.sizes, tally)
    return tally


def _jobs(ranks: int, cards: int) -> Iterator[_Job]:
    for size in range(cards):
        masks, sizes, _, _ = suit_classes(ranks, size)
        holders = comb(4 * ranks - size, cards - size)
        batch = max(1, _HANDS_PER_JOB // holders)
        for start in range(0, len(masks), batch):
            part = slice(start, start + batch)
            yield _Job(masks[part], (-1) ** size * sizes[part], holders * len(masks[part]))


@njit(cache=True, nogil=True)
def _play_sharing(
    classes: Classes,
    ranks: int,
    cards: int,
    own: Choices,
    bank: Ints,
    shared: Ints,
    weights: Ints,
    space: _Workspace,
) -> None:
    codes, starts = own
    wins, members, times, bank_codes, bank_times, field = space
    row, column, below = field
    for each in range(len(shared)):
        found = classes_holding(classes, ranks, cards, shared[each], members, times)
        for index in range(found):
            member = members[index]
            bank_codes[index], bank_times[index] = bank[member], times[member]
            times[member] = 0
        fill(field, bank_codes[:found], bank_times[:found])
        for index in range(found):
            member, weight = members[index], weights[each] * bank_times[index]
            for choice in range(starts[member], starts[member + 1]):
                wins[choice] += weight * beaten(row, column, below, codes[choice])


@njit(cache=True, nogil=True)
def _play_itself(own: Choices, bank: Ints, weights: Ints, wins: Ints) -> None:
    """Add the last term, in which all cards are shared, so each hand plays only itself."""
    codes, starts = own
    for member in range(len(bank)):
        theirs = steps_of(bank[member])
        for choice in range(starts[member], starts[member + 1]):
            mine = steps_of(codes[choice])
            if (mine[0] > theirs[0]) + (mine[1] > theirs[1]) + (mine[2] > theirs[2]) >= 2:
                wins[choice] += weights[member]
