"""What a house-edge audit established, in words that a manager can repeat."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dealer_assist.audit.edge.findings import Test
from dealer_assist.audit.edge.result import Breakdown
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.house_edge_figures import ShowOdds, Table
from dealer_assist.reporting.house_edge_words import (
    WEAK_PLAYERS,
    counted,
    finding_title,
    game_name,
    pointer_text,
    subject_name,
    toned,
)
from dealer_assist.reporting.listing import NOTHING, Listing, Shown, line

_MOST_FINDINGS = 2
"""To name in the lead."""
_MOST_POINTERS = 8
"""For each game and kind of subject."""
_TESTS: dict[Test, tuple[str, str, str]] = {
    # Its name, what it looks for, and what it caught nine times in ten in `benchmarks/audit.py`.
    "payouts": ("payouts", "A result that the rules do not give", "Any, in one round"),
    "band": ("result", "Cards that favour the house or the players", "As in the range of luck"),
    "deck": ("decks", "Cards missing or added", "Two missing aces, in 34 rounds"),
    "hands": ("hands dealt", "Good or bad cards steered to a seat", "Not measured"),
    "settings": (
        "peeking",
        "A player who sees the bank's cards",
        "One who always looks, in 180 rounds",
    ),
    "dealing": ("dealers' deals", "A dealer whose hands favour one side", "Not measured"),
    "voids": (
        "voids",
        "A dealer who voids one side's losses",
        "One in ten of a seat's losses, in 1,600 rounds",
    ),
    "corrections": ("corrections", "Corrections that favour one side", "Not measured"),
}


def headline(show: ShowOdds, audit: EdgeAudit) -> Shown:
    if not audit.games:
        return toned("No activity: no round was settled or voided under these filters.")
    if suspect := [each for each in audit.games if each.findings]:
        found = counted(sum(len(each.findings) for each in suspect), "finding")
        games = counted(len(suspect), "game")
        return toned(f"Investigate: {found} in {games} that luck does not explain.", "loss")
    if any(each.pointers for each in audit.games):
        text = "No test failed, but some players lose heavily by how their cards are set."
        return toned(f"{text} See the pointers.", "pending")
    rounds = _rounds(show, sum(each.rounds + each.voids for each in audit.games))
    if any(each.game.has_bank and not each.theory for each in audit.games):
        return toned(
            f"Nothing suspect in {rounds}, but an edge is missing for some tests.", "pending"
        )
    return toned(f"Nothing suspect found in {rounds}.", "gain")


def established(show: ShowOdds, audit: EdgeAudit) -> list[tuple[str, Shown]]:
    """Each point with its name."""
    points = {
        "Found": _found,
        "Payouts": _payouts,
        "Result": _result,
        "The month alone": _one_look,
        "Tests": _tests,
        "Players": _players,
        "Reach": _reach,
    }
    return [(name, text) for name, say in points.items() if (text := say(show, audit))]


def _found(show: ShowOdds, audit: EdgeAudit) -> Shown | None:
    titles = [
        f"{game_name(audited, audit)}: {finding_title(show, finding)}."
        for audited in audit.games
        for finding in audited.findings
    ]
    if more := len(titles[_MOST_FINDINGS:]):
        titles[_MOST_FINDINGS:] = [f"And {counted(more, 'more finding')}, below."]
    return toned(" ".join(titles), "loss") if titles else None


def _payouts(show: ShowOdds, audit: EdgeAudit) -> Shown | None:
    if not (rounds := sum(each.rounds for each in audit.games)):
        return None
    tallies = [each.tallies for each in audit.games]
    text = f"The audit settled {_rounds(show, rounds)} again from the recorded cards, and "
    if wrong := sum(len(each.wrong_payouts) for each in tallies):
        return toned(f"{text}{_rounds(show, wrong)} came out otherwise.", "loss")
    text += "every payout on record is right."
    if voids := sum(each.voids for each in audit.games):
        text += f" {show.count(voids).text} more {'was' if voids == 1 else 'were'} voided."
    if otherwise := sum(each.rounds_paid_otherwise for each in tallies):
        amount = show.result(sum(each.paid_otherwise for each in tallies)).text
        text += (
            f" In {_rounds(show, otherwise)} other chips moved, by a late entry, a write-off or an "
            f"adjustment: {amount} to the house."
        )
    return toned(text)


def _result(show: ShowOdds, audit: EdgeAudit) -> Shown | None:
    if not (banked := list(_banked(audit))):
        return None
    result = show.result(sum(parts.theory + parts.cards for _, _, parts in banked)).text
    theory = show.result(sum(parts.theory for _, _, parts in banked)).text
    text = f"With every hand set the house way, the house's result is {result} against {theory} "
    text += "in theory."
    if outside := [name for name, each, _ in banked if _has_found(each, "band")]:
        text += f" It has been outside the range that luck allows in {_and(outside)}."
        return toned(text, "loss")
    where = banked[0][0] if len(banked) == 1 else f"each of the {len(banked)} house-banked games"
    return toned(f"{text} It is inside the range that luck allows in {where}.")


def _one_look(show: ShowOdds, audit: EdgeAudit) -> Shown | None:
    ranges = [(name, parts) for name, _, parts in _banked(audit) if parts.one_look_margin]
    if not (audit.is_closed_month and any(_banked(audit))):
        return None
    if not ranges:
        return toned("No game has rounds enough for the narrower range of a single look.")
    outside = [name for name, parts in ranges if abs(parts.cards) > (parts.one_look_margin or 0)]
    if outside:
        return toned(
            f"The result is outside the narrower range for a single look in {_and(outside)}. "
            "Honest play does that to a game in one month in 100, so it is not a finding.",
            "pending",
        )
    which = "" if len(ranges) == len(list(_banked(audit))) else ", where there are rounds enough"
    return toned(f"The result is also inside the narrower range for a single look{which}.")


def _tests(show: ShowOdds, audit: EdgeAudit) -> Shown | None:
    groups: dict[str, list[str]] = {"Failed": [], "Nothing found": [], "Nothing to test": []}
    for test, (name, _, _) in _TESTS.items():
        if test not in ("payouts", "band"):
            groups[_outcome(audit, test).text].append(name)
    text = " ".join(f"{outcome}: {_and(names)}." for outcome, names in groups.items() if names)
    return toned(text, "loss" if groups["Failed"] else "") if audit.games else None


def _players(show: ShowOdds, audit: EdgeAudit) -> Shown | None:
    pointers = [pointer for each in audit.games for pointer in each.pointers]
    if not pointers:
        text = "No dealer, table, seat or player stands out for fouls or for losses by the setting."
        return toned(text) if any(each.setting_rates for each in audit.games) else None
    first = max(pointers, key=lambda each: (each.stretch.surplus, each.kind == "dealer"))
    more = f", and {counted(len(pointers) - 1, 'more pointer')}" if len(pointers) > 1 else ""
    text = f"{pointer_text(show, first)}{more}. Weak players look the same, so this is no finding."
    return toned(text[0].upper() + text[1:], "pending")


def _reach(show: ShowOdds, audit: EdgeAudit) -> Shown | None:
    if not (banked := list(_banked(audit))):
        return None
    sizes = sorted(parts.catchable for _, _, parts in banked if _could_show_a_cheat(parts))
    if not sizes:
        return toned("The rounds are too few for the result to show a cheat. The other tests may.")
    amounts = " to ".join(dict.fromkeys(show.money(size).text for size in (sizes[0], sizes[-1])))
    too_few = [name for name, _, parts in banked if not _could_show_a_cheat(parts)]
    return toned(
        f"A cheat in the cards worth {amounts}{', depending on the game,' * (len(sizes) > 1)} "
        "would have shown in the result nine times in ten. Only the other tests could see a "
        f"smaller one{f', or any in the few rounds of {_and(too_few)}' if too_few else ''}."
    )


def _could_show_a_cheat(parts: Breakdown) -> bool:
    """A reach of more than was bet names a cheat that could not have happened."""
    return parts.catchable < parts.bet


def luck_table(show: ShowOdds, audit: EdgeAudit) -> Table:
    titles = ["Result, house way", "Theory", "Luck allows from", "Luck allows to"]
    titles += ["One look from", "One look to"] * audit.is_closed_month
    lines = []
    for name, audited, parts in _banked(audit):

        def around(margin: float | None, parts: Breakdown = parts) -> list[Shown]:
            if margin is None:
                return [NOTHING] * 2
            ends = (round(parts.theory + way * margin) for way in (-1, 1))
            return [
                show.result(min(max(end, -parts.bet), parts.bet))._replace(tone="") for end in ends
            ]

        reach = [show.money(parts.catchable), show.percent(parts.catchable / audited.bet, 1)]
        lines.append(
            line(
                name,
                show.result(parts.theory + parts.cards),
                show.result(parts.theory)._replace(tone=""),
                *around(parts.path[-1].margin),
                *around(parts.one_look_margin) * audit.is_closed_month,
                *(reach if _could_show_a_cheat(parts) else [NOTHING] * 2),
            )
        )
    columns = [Column("Game", 2), *(Column(title, 1.2, right=True) for title in titles)]
    columns += [
        Column("Cheat it would catch", 1.2, right=True),
        Column("As a share of bets", 0.9, right=True),
    ]
    one_look = " One look is the narrower 99% range for a closed month, which is looked at once."
    return Table(
        "The result and the range of luck",
        Listing(columns, lines),
        "With every hand set the house way, skill drops out. Luck's range holds however often the "
        f"audit is run.{one_look * audit.is_closed_month}",
    )


def table_of_tests(show: ShowOdds, audit: EdgeAudit) -> Table:
    lines = [
        line(
            name.capitalize(),
            looks_for,
            _outcome(audit, test),
            caught,
            show.count(max(each.tested.get(test, 0) for each in audit.games)),
        )
        for test, (name, looks_for, caught) in _TESTS.items()
        if audit.games
    ]
    columns = [
        *(Column("Test", 1.2), Column("Looks for", 3), Column("Result", 1.4)),
        *(Column("Caught nine times in ten", 3.5), Column("Longest record", 0.9, right=True)),
    ]
    return Table(
        "Each test",
        Listing(columns, lines),
        "The longest record is the most rounds that one game, table, seat or person gave the test. "
        "A cheat with fewer rounds than it needs could pass. The rounds needed were measured on "
        "simulated Swedish Brag.",
    )


def pointer_table(show: ShowOdds, audit: EdgeAudit) -> Table:
    lines = []
    for audited in audit.games:
        shown: Counter[str] = Counter()
        for kind, subject, measure, stretch, others in audited.pointers:
            shown[kind] += 1
            if shown[kind] <= _MOST_POINTERS:
                lines.append(
                    line(
                        game_name(audited, audit),
                        subject_name(show, subject),
                        "Fouls" if measure == "fouls" else "Bets lost by the setting",
                        f"{stretch.first} to {stretch.last}",
                        show.count(stretch.expected),
                        show.percent(stretch.observed / stretch.expected, 1),
                        show.percent(others, 1),
                    )
                )
    columns = [
        *(
            Column("Game", 2),
            Column("Who or where", 2.4),
            Column("What", 1.9),
            Column("Rounds", 1.5),
        ),
        *(Column(title, 0.8, right=True) for title in ("Hands", "Rate", "Others' rate")),
    ]
    return Table("Pointers", Listing(columns, lines), WEAK_PLAYERS)


def _outcome(audit: EdgeAudit, test: Test) -> Shown:
    if any(_has_found(each, test) for each in audit.games):
        return toned("Failed", "loss")
    if any(test in each.tested for each in audit.games):
        return toned("Nothing found", "gain")
    return toned("Nothing to test", "muted")


def _has_found(audited: GameAudit, test: Test) -> bool:
    return any(finding.test == test for finding in audited.findings)


def _banked(audit: EdgeAudit) -> Iterator[tuple[str, GameAudit, Breakdown]]:
    for each in audit.games:
        if each.breakdown and each.breakdown.bet:
            yield game_name(each, audit), each, each.breakdown


def _rounds(show: ShowOdds, count: int) -> str:
    return f"{show.count(count).text} round{'s' * (count != 1)}"


def _and(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
