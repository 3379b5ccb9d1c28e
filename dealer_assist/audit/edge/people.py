"""Players who set too well, and dealers whose deals, voids or corrections favour one side."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from dealer_assist.audit.edge.evidence import mean_gains
from dealer_assist.audit.edge.findings import Test, Watches
from dealer_assist.audit.edge.play import Play, Series, Subject, by_first_appearance
from dealer_assist.audit.edge.tallies import Alteration


def watch_bettors(watches: Watches, play: Play, edge: float | None) -> None:
    for subject, part, series in _bettors(watches, play):
        # All seats together would name nobody, and hands thrown in late could trip the test.
        if subject != Subject():
            _watch_settings(watches, play, subject, part, series)
        if edge is not None:
            _watch_dealing(watches, play, subject, part, series, edge)


def _watch_settings(
    watches: Watches, play: Play, subject: Subject, part: float, series: Series
) -> None:
    """Settings are set against the bank's cards set the house way, whoever banked."""
    series = series.only(~play.rounds["voided"][series.rounds])
    if len(series.rounds):
        # Hands in one round share the bank, so the stake is split among them.
        gains = np.log(series.peeking.T.astype(float) / series.hands)
        watch = watches.watch("settings", "bets gained over the house way", subject, part)
        watch.add(gains, play.rounds["number"][series.rounds], series.gain, 0)


def _watch_dealing(
    watches: Watches, play: Play, subject: Subject, part: float, series: Series, edge: float
) -> None:
    """Test a dealer's voided and settled hands apart. Set the house way, each must show the edge.

    Voiding a friend's losses leaves losses among the voids, or, if no cards were entered, too
    few of them among the rest.
    """
    names = list(play.dealers)
    for dealer, positions in by_first_appearance(play.rounds["dealer"][series.rounds]):
        pair, dealt = subject._replace(dealer=names[dealer]), series.only(positions)
        pairs_part = part * watches.part(repr(tuple(subject)), Subject(dealer=pair.dealer))
        voided = play.rounds["voided"][dealt.rounds]
        seen = dealt._replace(hands=dealt.hands - dealt.unseen, unseen=0 * dealt.unseen)
        parts: dict[Test, Series] = {
            "dealing": dealt.only(~voided),
            "voids": seen.only(voided & (seen.hands > 0)),
        }
        for test, each in parts.items():
            if len(numbers := play.rounds["number"][each.rounds]):
                least, most = ((each.house_way + way * each.unseen) / each.hands for way in (-1, 1))
                gains, fair = mean_gains(least, most, -edge, 1), -edge * (each.hands - each.unseen)
                watch = watches.watch(test, "wins less losses, set the house way", pair, pairs_part)
                watch.add(gains, numbers, each.house_way, fair)
                if test == "voids":
                    watches.remember(test, pair, numbers)


def watch_corrections(watches: Watches, alterations: list[Alteration]) -> None:
    """Find one-sided corrections. An honest mistake is as likely to help a side as to hurt it."""
    changes: dict[Subject, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for round_, table, dealer, to_seats, players in alterations:
        for seat, amount in to_seats.items():
            changes[Subject(dealer=dealer)][round_] += amount
            changes[Subject(table, seat, dealer=dealer)][round_] += amount
            if player := players.get(seat):
                changes[Subject(player=player.upper(), dealer=dealer)][round_] += amount
    for subject, by_round in changes.items():
        part = watches.part("corrections", subject)
        numbers = np.array([round_ for round_, amount in by_round.items() if amount])
        signs = np.array([1.0 if amount > 0 else -1.0 for amount in by_round.values() if amount])
        if len(numbers):
            watch = watches.watch("corrections", "changes for them", subject, part)
            watch.add(mean_gains(signs, signs, 0, 1), numbers, signs > 0, 0.5)
            watches.remember("corrections", subject, numbers)


def _bettors(watches: Watches, play: Play) -> Iterator[tuple[Subject, float, Series]]:
    """All seats together, each seat and each known player, with their parts of a test's risk."""
    yield Subject(), 0.1, play.together()
    for kind, subjects in (("seats", play.seats()), ("players", play.players())):
        for subject, series in subjects:
            yield subject, 0.45 * watches.part(kind, subject), series
