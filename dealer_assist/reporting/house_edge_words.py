"""The house-edge audit's verdicts, findings and caveats in plain words."""

from collections import Counter
from collections.abc import Sequence

from dealer_assist.audit.edge.findings import Finding, Signal, Test, runs_of
from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.pointers import Pointer
from dealer_assist.audit.edge.result import Breakdown
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit, Verdict
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.reporting.house_edge_figures import ShowOdds
from dealer_assist.reporting.listing import Shown, Tone
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import holder_name

MOST_ROUNDS_LISTED = 1000
# Where a test uses every round in a range, a long list of rounds would add nothing.
_MOST_RUNS_OF_A_STRETCH = 80


def toned(text: str, tone: Tone = "") -> Shown:
    return Shown(text, text, tone)


VERDICTS: dict[Verdict, Shown] = {
    "consistent": toned("Consistent", "gain"),
    "investigate": toned("Investigate", "loss"),
    "too-few": toned("Within luck", "gain"),
    "no-theory": toned("Figure missing", "pending"),
    "no-edge": toned("No house edge"),
}
_SUSPICIONS: dict[Test, str] = {
    "payouts": "Payouts are not what the rules give",
    "band": "The cards ran outside the expected band",
    "deck": "The deck may be short or padded",
    "hands": "The deal may be stacked",
    "settings": "Settings fit the bank's cards too well to be made without seeing them",
    "dealing": "A dealer's settled hands favour one side, by stacking or by voids",
    "voids": "A dealer's voids favour one side",
    "corrections": "A dealer's corrections favour one side",
}

CHART_KEY = (
    "Green: the house's running result with every hand set the house way. Blue: the actual "
    "result. Dashed: theory. Honest cards end in the dark band two times in three, and stay in the "
    "pale one, which may run off the chart."
)
WEAK_PLAYERS = (
    "Cards that are entered in the wrong order cheat the players, but weak players look the same. "
    "Pointers are not findings, and the 1% guarantee does not cover them. Watch a few rounds, or "
    "set the recorded cards against the cameras."
)
CAVEATS = (
    "The audit reads what the dealers recorded, after corrections. It cannot see a bet or a card "
    "that was recorded falsely. House edge is win over amount bet; it is not hold.",
    "Each hand is settled a second time with both sides set the house way. That result has an "
    "exact expectation whatever the players' skill. Bets weight every edge, and the round, not the "
    "hand, is the unit. Rule versions are never pooled, nor are house and player banks.",
    "One shift cannot confirm an edge: to measure it to one point either way takes about 38,400 "
    "independent bets, and more when bets are uneven or share the bank's cards.",
    "With honest play the chance of any finding at all is under 1%, over all games and tests "
    "together, however often the audit is rerun from the same first day. Each other filter or "
    "first day that is tried is a further chance.",
    "A finding is a reason to look, not proof. The tests assume that honest voids and surrenders "
    "do not depend on the bank's cards, and that an honest slip is as "
    "likely to be corrected in either direction. No finding is no proof of honesty either: a rare "
    "cheat can take thousands of rounds to show.",
)


def version(game: Game) -> str:
    return game.digest[:8]


def game_name(audited: GameAudit, audit: EdgeAudit) -> str:
    """The game's title, with its rule version if the audit covers more than one."""
    name = audited.game.version_title + (", player bank" if audited.bank == "player" else "")
    alike = Counter((each.game.version_title, each.bank) for each in audit.games)
    ambiguous = alike[audited.game.version_title, audited.bank] > 1
    return f"{name} ({version(audited.game)})" if ambiguous else name


def filters_text(show: ShowOdds, chosen: RoundFilter, tolerance: float) -> str:
    first, last = (day and show.formats.day(day) for day in (chosen.first_day, chosen.last_day))
    days = f"Gaming days {'from ' + first if first else 'up'} to {last or 'now'}"
    parts = (
        days if first or last else "All play",
        "all games" if chosen.game is None else f"game {chosen.game}",
        "all tables" if chosen.table is None else show.table(chosen.table).text,
        "all dealers" if chosen.dealer is None else f"dealer {dealer_name(show, chosen.dealer)}",
        f"tolerance {show.points(tolerance)}",
    )
    return " · ".join(parts)


def grounds(show: ShowOdds, audited: GameAudit, tolerance: float) -> str:
    breakdown = audited.breakdown
    if audited.findings:
        first, *others = audited.findings
        more = f" {counted(len(others), 'more finding')} below." if others else ""
        return f"{finding_title(show, first)}.{more}"
    if audited.verdict == "consistent":
        return f"A departure of {show.points(tolerance)} is ruled out."
    if audited.verdict == "no-edge":
        fees = show.money(audited.tallies.fees).text
        return f"Players play each other. Fees: {fees}."
    if breakdown is None:
        return "These rules have no computed edge."
    return "No test failed, and luck explains the result."


def hands_needed_text(show: ShowOdds, breakdown: Breakdown, tolerance: float) -> str:
    goal = f"rule out a departure of {show.points(tolerance)}"
    if breakdown.hands_needed is None:
        unseen = show.percent(breakdown.unseen_share).text
        return f"No number of hands can {goal} while {unseen} of bets show no cards."
    return f"It would take about {show.count(breakdown.hands_needed).text} hands to {goal}."


def finding_title(show: ShowOdds, finding: Finding) -> str:
    who = subject_name(show, finding.subject)
    return _SUSPICIONS[finding.test] + (f": {who}" if who else "")


def evidence(show: ShowOdds, finding: Finding) -> list[str]:
    texts = [_signal_text(show, finding.test, signal) for signal in finding.signals]
    return [*texts, f"The evidence was first enough after round {finding.raised_in}."]


def _signal_text(show: ShowOdds, test: Test, signal: Signal) -> str:
    what, stretch = signal
    during = f"rounds {stretch.first} to {stretch.last}"
    if test == "band":
        seen, fair = (show.result(round(x)).text for x in (stretch.observed, stretch.expected))
    else:
        seen, fair = show.count(stretch.observed).text, show.decimal(stretch.expected)
    if test == "corrections":
        what += f", out of {show.count(stretch.rounds).text}"
    rest = f"where honest play averages {fair}"
    if test == "settings":
        rest = "by settings that suit the real bank far better than others that could be dealt"
    return f"{what[0].upper()}{what[1:]}: {seen}, {rest} ({during})."


def rounds_text(show: ShowOdds, finding: Finding, rounds: Sequence[int]) -> str:
    """`rounds` are the first of those that the finding rests on."""
    stretch = finding.signals[0].alarm
    most_runs = None if finding.rounds else _MOST_RUNS_OF_A_STRETCH
    runs = runs_of(rounds[:MOST_ROUNDS_LISTED])[:most_runs]
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)
    if (rest := stretch.rounds - sum(last - first + 1 for first, last in runs)) > 0:
        more = show.count(rest).text
        others = f"{more} more" if finding.rounds else f"all {more} of its other settled rounds"
        text += f", and {others} up to {stretch.last}, which the House edge page's CSV lists"
    return f"Rounds ({show.count(stretch.rounds).text}): {text}."


def pointer_text(show: ShowOdds, pointer: Pointer) -> str:
    rate = show.percent(pointer.stretch.observed / pointer.stretch.expected, 0).text
    what = "of hands were foul" if pointer.measure == "fouls" else "of bets were lost by setting"
    return f"{subject_name(show, pointer.subject)}: {rate} {what}"


def dealer_name(show: ShowOdds, username: str) -> str:
    return f"{show.person(username).text} ({username})"


def subject_name(show: ShowOdds, subject: Subject) -> str:
    table, seat, player, dealer = subject
    parts = (
        dealer and dealer_name(show, dealer),
        table and show.table(table).text,
        seat is not None and holder_name(seat),
        player and f"player {player}",
    )
    return ", ".join(part for part in parts if isinstance(part, str))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
