"""Players who set too well, and dealers whose deals, voids or corrections favour one side."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from dealer_assist.audit.edge.evidence import mean_alarm, share
from dealer_assist.audit.edge.findings import RISK_SHARES, Finding, Signal, Test, finding
from dealer_assist.audit.edge.play import Play, Series, Subject, by_first_appearance


def setting_findings(play: Play, most_gain: float, risk: float) -> Iterator[Finding]:
    """Settings are scored against the bank's cards set the house way, whoever banked.

    That leaves out both the luck of the cards and a player banker's mistakes. `most_gain` is what
    the best reply adds to the house way, which is all that one's own cards can tell.
    """
    for subject, part, series in _bettors(play):
        series = series.only(~play.rounds["voided"][series.rounds])
        gains = series.gain / series.hands
        if alarm := mean_alarm(gains, None, most_gain, 2, risk * RISK_SHARES["settings"] * part):
            numbers = play.rounds["number"][series.rounds]
            gained = int(series.gain[alarm.stretch].sum())
            fair = most_gain * series.hands[alarm.stretch].sum()
            signal = Signal.of(alarm, numbers, "bets gained over the house way", gained, fair)
            signal = signal._replace(rounds=signal.rounds[gains[alarm.stretch] > 0])
            yield finding("settings", subject, [signal])


def dealing_findings(play: Play, edge: float, risk: float) -> Iterator[Finding]:
    """Test a dealer's voided and settled hands apart. Set the house way, each must show the edge.

    Voiding a friend's losses leaves losses among the voids, or, if no cards were entered, too
    few of them among the rest.
    """
    names = list(play.dealers)
    for subject, part, series in _bettors(play):
        dealers = by_first_appearance(play.rounds["dealer"][series.rounds])
        for earlier, (dealer, positions) in enumerate(dealers):
            dealt = series.only(positions)
            voided = play.rounds["voided"][dealt.rounds]
            seen = dealt._replace(hands=dealt.hands - dealt.unseen, unseen=0 * dealt.unseen)
            parts: dict[Test, Series] = {
                "dealing": dealt.only(~voided),
                "voids": seen.only(voided & (seen.hands > 0)),
            }
            for test, hands in parts.items():
                each = risk * RISK_SHARES[test] * part * share(earlier)
                if signal := _house_way_signal(play, hands, edge, each):
                    yield finding(test, subject._replace(dealer=names[dealer]), [signal])


def _house_way_signal(play: Play, series: Series, edge: float, risk: float) -> Signal | None:
    least, most = ((series.house_way + sign * series.unseen) / series.hands for sign in (-1, 1))
    if not (alarm := mean_alarm(least, most, -edge, 1, risk)):
        return None
    numbers = play.rounds["number"][series.rounds]
    won = int(series.house_way[alarm.stretch].sum())
    fair = -edge * (series.hands - series.unseen)[alarm.stretch].sum()
    return Signal.of(alarm, numbers, "wins less losses, set the house way", won, fair)


def correction_findings(play: Play, risk: float) -> Iterator[Finding]:
    """Find one-sided corrections. An honest mistake is as likely to help a side as to hurt it."""
    changes: dict[Subject, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for round_, table, dealer, to_seats, players in play.tallies.alterations:
        for seat, amount in to_seats.items():
            changes[Subject(dealer=dealer)][round_] += amount
            changes[Subject(table, seat, dealer=dealer)][round_] += amount
            if player := players.get(seat):
                changes[Subject(player=player, dealer=dealer)][round_] += amount
    for earlier, (subject, by_round) in enumerate(changes.items()):
        numbers = np.array([round_ for round_, amount in by_round.items() if amount])
        signs = np.array([1.0 if amount > 0 else -1.0 for amount in by_round.values() if amount])
        each = risk * RISK_SHARES["corrections"] * share(earlier)
        if alarm := mean_alarm(signs, signs, 0, 1, each):
            leaning = (signs[alarm.stretch] > 0) == alarm.high
            what = f"changes {'for' if alarm.high else 'against'} them, out of {len(leaning)}"
            signal = Signal.of(alarm, numbers, what, int(leaning.sum()), len(leaning) / 2)
            yield finding("corrections", subject, [signal])


def _bettors(play: Play) -> Iterator[tuple[Subject, float, Series]]:
    """All seats together, each seat and each known player, with their parts of a test's risk."""
    yield Subject(), 0.1, play.together()
    for subjects in (play.seats(), play.players()):
        for earlier, (subject, series) in enumerate(subjects):
            yield subject, 0.45 * share(earlier), series
