"""The house-edge audit's verdicts, findings and caveats in plain words."""

from collections import Counter

from dealer_assist.audit.edge.findings import Finding, Signal, Test, runs_of
from dealer_assist.audit.edge.play import Subject
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit, Verdict
from dealer_assist.floor.model.standing import known_person, known_table
from dealer_assist.floor.reads.rounds import RoundFilter
from dealer_assist.floor.view import View
from dealer_assist.reporting.house_edge_figures import Value, Values
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import holder_name

# These rest on every round in a stretch, so a long list of them would add nothing.
_WHOLE_STRETCH: tuple[Test, ...] = ("band", "deck", "hands", "dealing")
_MOST_RUNS_OF_A_STRETCH, _MOST_RUNS = 80, 1000

VERDICTS: dict[Verdict, Value] = {
    "consistent": Value("Consistent", tone="good"),
    "investigate": Value("Investigate", tone="bad"),
    "too-few": Value("Too few hands to tell", tone="warn"),
    "no-theory": Value("Figure missing", tone="warn"),
    "no-edge": Value("No house edge"),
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
    """With the rule version only where that is needed to tell two apart."""
    name = audited.game.title + (", player bank" if audited.bank == "player" else "")
    alike = Counter((each.game.title, each.bank) for each in audit.games)
    ambiguous = alike[audited.game.title, audited.bank] > 1
    return f"{name} ({version(audited.game)})" if ambiguous else name


def filters_text(view: View, chosen: RoundFilter, tolerance: float) -> str:
    first, last = (day and view.formats.day(day) for day in (chosen.first_day, chosen.last_day))
    days = f"Gaming days {'from ' + first if first else 'up'} to {last or 'now'}"
    parts = (
        days if first or last else "All play",
        "all games" if chosen.game is None else f"game {chosen.game}",
        "all tables" if chosen.table is None else table_name(view, chosen.table),
        "all dealers" if chosen.dealer is None else f"dealer {dealer_name(view, chosen.dealer)}",
        f"tolerance {Values(view.formats).points(tolerance)}",
    )
    return " · ".join(parts)


def headline(audit: EdgeAudit) -> Value:
    verdicts = Counter(each.verdict for each in audit.games)
    if not audit.games:
        return Value("No activity: no round was settled or voided under these filters.")
    if verdicts["investigate"]:
        found = _counted(sum(len(each.findings) for each in audit.games), "finding")
        games = _counted(verdicts["investigate"], "game")
        return Value(f"Investigate: {found} in {games} that luck does not explain.", tone="bad")
    if unproved := verdicts["too-few"] + verdicts["no-theory"]:
        games = _counted(unproved, "game")
        return Value(
            f"Nothing suspect found. The edge is not yet confirmed in {games}.", tone="warn"
        )
    confirmed = " Every house edge is consistent with its theory." if verdicts["consistent"] else ""
    return Value(f"Nothing suspect found.{confirmed}", tone="good")


def grounds(view: View, audited: GameAudit, tolerance: float) -> str:
    values, breakdown = Values(view.formats), audited.breakdown
    if audited.findings:
        first, more = audited.findings[0], len(audited.findings) - 1
        return finding_title(view, first) + (
            f". {_counted(more, 'more finding')} below." if more else "."
        )
    if audited.verdict == "consistent":
        return f"A departure of {values.points(tolerance)} is ruled out."
    if audited.verdict == "no-edge":
        fees = values.money(audited.tallies.fees).text
        return f"Players play each other. Fees: {fees}."
    if breakdown is None:
        return "These rules have no computed edge."
    if breakdown.hands_needed is None:
        unseen = values.percent(breakdown.unseen_share).text
        return f"No number would do while {unseen} of bets are voided or given up with no cards."
    return f"It would take about {values.count(breakdown.hands_needed).text} hands."


def finding_title(view: View, finding: Finding) -> str:
    who = _subject_name(view, finding.subject)
    return _SUSPICIONS[finding.test] + (f": {who}" if who else "")


def signal_text(values: Values, test: Test, signal: Signal) -> str:
    if test == "band":
        seen, fair = (values.signed_money(round(x)) for x in (signal.observed, signal.expected))
    else:
        seen, fair = values.count(round(signal.observed)), values.decimal(signal.expected)
    limit = "at most " if test == "settings" else ""
    return (
        f"{signal.what[0].upper()}{signal.what[1:]}: {seen.text}, where honest play averages "
        f"{limit}{fair.text} (rounds {signal.rounds[0]} to {signal.rounds[-1]})."
    )


def rounds_text(values: Values, finding: Finding) -> str:
    rounds, whole = finding.rounds, finding.test in _WHOLE_STRETCH
    runs, most = runs_of(rounds), _MOST_RUNS_OF_A_STRETCH if whole else _MOST_RUNS
    shown, rest = runs[:most], runs[most:]
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in shown)
    if rest:
        more = values.count(sum(last - first + 1 for first, last in rest)).text
        others = f"all {more} of its other settled rounds" if whole else f"{more} more"
        text += f", and {others} up to {rounds[-1]}, which the House edge page's CSV lists"
    return f"Rounds ({values.count(len(rounds)).text}): {text}."


def table_name(view: View, table: int) -> str:
    return known_table(view, table).settings.name


def dealer_name(view: View, username: str) -> str:
    return f"{known_person(view, username).name} ({username})"


def _subject_name(view: View, subject: Subject) -> str:
    table, seat, player, dealer = subject
    parts = (
        dealer and dealer_name(view, dealer),
        table and table_name(view, table),
        seat is not None and holder_name(seat),
        player and f"player {player}",
    )
    return ", ".join(part for part in parts if isinstance(part, str))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
