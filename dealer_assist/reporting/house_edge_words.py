"""The house-edge audit's verdicts, findings and caveats in plain words."""

from collections import Counter

from dealer_assist.audit.edge.findings import Finding, Signal, Test, runs_of
from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit, Verdict
from dealer_assist.floor.rounds.queries import RoundFilter
from dealer_assist.reporting.house_edge_figures import ShowOdds
from dealer_assist.reporting.listing import Shown, Tone
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import holder_name

# These tests use every round in a range, so a long list of rounds would add nothing.
_WHOLE_STRETCH: tuple[Test, ...] = ("band", "deck", "hands", "dealing")
_MOST_RUNS_OF_A_STRETCH, _MOST_RUNS = 80, 1000


def _text(text: str, tone: Tone = "") -> Shown:
    return Shown(text, text, tone)


VERDICTS: dict[Verdict, Shown] = {
    "consistent": _text("Consistent", "gain"),
    "investigate": _text("Investigate", "loss"),
    "too-few": _text("Too few hands to tell", "pending"),
    "no-theory": _text("Figure missing", "pending"),
    "no-edge": _text("No house edge"),
}
_SUSPICIONS: dict[Test, str] = {
    "band": "The cards ran outside the expected band",
    "deck": "The deck may be short or padded",
    "hands": "The deal may be stacked",
    "settings": "Settings win too often to be made without seeing the bank's cards",
    "dealing": "A dealer's settled hands favour one side, by stacking or by voids",
    "voids": "A dealer's voids favour one side",
    "corrections": "A dealer's corrections favour one side",
}

ONE_SHIFT = (
    "One shift cannot confirm an edge: to measure it to one point either way takes about 38,400 "
    "independent bets, and more when bets are uneven or share the bank's cards."
)
CHART_KEY = (
    "Green: the house's running result with every hand set the house way, which tests the cards. "
    "Honest cards keep it in the shaded band, around the dashed theory, all the way. Blue: the "
    "actual result, which rises above it when players set badly."
)
CAVEATS = (
    "The audit reads what the dealers recorded, after corrections. It cannot see a bet or a card "
    "that was recorded falsely. House edge is win over amount bet; it is not hold.",
    "Each hand is settled a second time with both sides set the house way. That result has an "
    "exact expectation whatever the players' skill. Bets weight every edge, and the round, not the "
    "hand, is the unit. Rule versions are never pooled, nor are house and player banks.",
    "With honest play the chance of any finding at all is under 1%, over all games and tests "
    "together, however often the audit is rerun from the same first day. Each other filter or "
    "first day that is tried is a further chance.",
    "A finding is a reason to look, not proof. The tests assume that players know only their own "
    "cards, that honest voids have nothing to do with the cards, and that an honest slip is as "
    "likely to be corrected in either direction. No finding is no proof of honesty either: a rare "
    "cheat can take thousands of rounds to show.",
)


def version(game: Game) -> str:
    return game.digest[:8]


def game_name(audited: GameAudit, audit: EdgeAudit) -> str:
    """The game's title, with its rule version if the audit covers more than one."""
    name = audited.game.title + (", player bank" if audited.bank == "player" else "")
    alike = Counter((each.game.title, each.bank) for each in audit.games)
    ambiguous = alike[audited.game.title, audited.bank] > 1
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


def headline(audit: EdgeAudit) -> Shown:
    verdicts = Counter(each.verdict for each in audit.games)
    if not audit.games:
        return _text("No activity: no round was settled or voided under these filters.")
    if verdicts["investigate"]:
        found = _counted(sum(len(each.findings) for each in audit.games), "finding")
        games = _counted(verdicts["investigate"], "game")
        return _text(f"Investigate: {found} in {games} that luck does not explain.", "loss")
    if unproved := verdicts["too-few"] + verdicts["no-theory"]:
        games = _counted(unproved, "game")
        return _text(f"Nothing suspect found. The edge is not yet confirmed in {games}.", "pending")
    confirmed = " Every house edge is consistent with its theory." if verdicts["consistent"] else ""
    return _text(f"Nothing suspect found.{confirmed}", "gain")


def grounds(show: ShowOdds, audited: GameAudit, tolerance: float) -> str:
    breakdown = audited.breakdown
    if audited.findings:
        first, *others = audited.findings
        more = f" {_counted(len(others), 'more finding')} below." if others else ""
        return f"{finding_title(show, first)}.{more}"
    if audited.verdict == "consistent":
        return f"A departure of {show.points(tolerance)} is ruled out."
    if audited.verdict == "no-edge":
        fees = show.money(audited.tallies.fees).text
        return f"Players play each other. Fees: {fees}."
    if breakdown is None:
        return "These rules have no computed edge."
    if breakdown.hands_needed is None:
        unseen = show.percent(breakdown.unseen_share).text
        return f"No number would do while {unseen} of bets are voided or given up with no cards."
    return f"It would take about {show.count(breakdown.hands_needed).text} hands."


def finding_title(show: ShowOdds, finding: Finding) -> str:
    who = _subject_name(show, finding.subject)
    return _SUSPICIONS[finding.test] + (f": {who}" if who else "")


def signal_text(show: ShowOdds, test: Test, signal: Signal) -> str:
    if test == "band":
        seen, fair = (show.result(round(x)).text for x in (signal.observed, signal.expected))
    else:
        seen, fair = show.count(signal.observed).text, show.decimal(signal.expected)
    limit = "at most " if test == "settings" else ""
    return (
        f"{signal.what[0].upper()}{signal.what[1:]}: {seen}, where honest play averages "
        f"{limit}{fair} (rounds {signal.rounds[0]} to {signal.rounds[-1]})."
    )


def rounds_text(show: ShowOdds, finding: Finding) -> str:
    rounds, whole = finding.rounds, finding.test in _WHOLE_STRETCH
    runs, most = runs_of(rounds), _MOST_RUNS_OF_A_STRETCH if whole else _MOST_RUNS
    shown, rest = runs[:most], runs[most:]
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in shown)
    if rest:
        more = show.count(sum(last - first + 1 for first, last in rest)).text
        others = f"all {more} of its other settled rounds" if whole else f"{more} more"
        text += f", and {others} up to {rounds[-1]}, which the House edge page's CSV lists"
    return f"Rounds ({show.count(len(rounds)).text}): {text}."


def dealer_name(show: ShowOdds, username: str) -> str:
    return f"{show.person(username).text} ({username})"


def _subject_name(show: ShowOdds, subject: Subject) -> str:
    table, seat, player, dealer = subject
    parts = (
        dealer and dealer_name(show, dealer),
        table and show.table(table).text,
        seat is not None and holder_name(seat),
        player and f"player {player}",
    )
    return ", ".join(part for part in parts if isinstance(part, str))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
