"""The tables of the house-edge audit."""

from collections import Counter
from collections.abc import Iterator

from dealer_assist.audit.edge.result import Breakdown
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit
from dealer_assist.floor.view import View
from dealer_assist.reporting import house_edge_words as words
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.house_edge_figures import BLANK, Table, Value, Values, figure_columns
from dealer_assist.rules import brag, bragge


def kind_name(kind: brag.Kind | bragge.Kind) -> str:
    return kind.name.capitalize().replace("_one", "-one").replace("_", " ")


def verdict_table(view: View, audit: EdgeAudit) -> Table:
    values = Values(view.formats)
    columns = [Column("Game", 2.6), Column("Rules", 1.05), Column("Verdict", 2.2), Column("Why", 4)]
    rows = [
        [
            Value(words.game_name(each, audit)),
            Value(words.version(each.game)),
            words.VERDICTS[each.verdict],
            Value(words.grounds(view, each, audit.tolerance)),
            values.count(each.hands),
        ]
        for each in audit.games
    ]
    return Table(
        "Verdicts",
        [*columns, Column("Hands", 1.05, right=True)],
        rows,
        f"An edge is consistent once a departure of {values.points(audit.tolerance)} from its "
        "theory is ruled out and no test finds anything.",
    )


def edge_table(view: View, audit: EdgeAudit) -> Table:
    values, rows = Values(view.formats), []
    for each in audit.games:
        if each.actual and each.actual.edge:
            rows.append(
                [
                    Value(words.game_name(each, audit)),
                    values.money(each.bet),
                    values.signed_money(each.actual.result),
                    *map(values.percent, each.actual.edge),
                    values.percent(each.breakdown and each.breakdown.house_way_edge),
                    values.percent(each.theory.edge) if each.theory else Value("missing"),
                ]
            )
    money = [Column(title, 1.45, right=True) for title in ("Bet", "House result")]
    edges = ("Actual edge", "At least (99%)", "At most (99%)", "House-way edge")
    return Table(
        "Actual against theoretical edge",
        [Column("Game", 2.3), *money, *figure_columns(*edges), Column("Theory", right=True)],
        rows,
        "The theory is exact for both sides setting the house way. Players who set worse lose "
        "more, so compare it with the house-way edge: what the same cards give when so set. At "
        "least and at most are the actual edge's 99% confidence interval.",
    )


def game_tables(view: View, audited: GameAudit) -> Iterator[Table]:
    values = Values(view.formats)
    yield _totals(values, audited)
    if audited.breakdown:
        yield _sources(values, audited, audited.breakdown)
        yield _departure(values, audited.breakdown)
    if audited.tallies.seats:
        yield _seats(view, audited)
    if audited.rounds:
        yield _kinds(values, audited)
        yield _ranks(values, audited)
    yield _dealers(view, audited)


def _totals(values: Values, audited: GameAudit) -> Table:
    tallies = audited.tallies
    figures = {
        "Rounds settled": values.count(audited.rounds),
        "Entered late": values.count(tallies.late_rounds),
        "Rounds voided": values.count(audited.voids),
        "Hands": values.count(audited.hands),
        "Bet": values.money(audited.bet),
        "Fees": values.money(tallies.fees),
        "Paid otherwise": values.signed_money(tallies.paid_otherwise),
    }
    return Table(
        "Play",
        [Column("", 0.4), *figure_columns(*figures)],
        [[Value("All"), *figures.values()]],
        "Paid otherwise is what the tray gained or lost beside the rules: mispaid late entries, "
        "write-offs and chip adjustments. It is in no edge." * bool(tallies.paid_otherwise),
    )


def _sources(values: Values, audited: GameAudit, parts: Breakdown) -> Table:
    def row(name: str, hands: int | None, bet: int | None, *amounts: int) -> list[Value]:
        return [
            Value(name),
            BLANK if hands is None else values.count(hands),
            BLANK if bet is None else values.money(bet),
            *map(values.signed_money, amounts),
            *[BLANK] * (3 - len(amounts)),
        ]

    assert audited.actual is not None
    return Table(
        "Result = theory + cards + setting",
        [
            Column("", 2.7),
            Column("Hands", 0.7, right=True),
            *figure_columns("Bet", "House result", "At worst", "At best"),
        ],
        [
            row("Theory: the exact edge on these bets", None, None, parts.theory),
            row("+ Cards: the luck of the deal", None, None, parts.cards),
            row("+ Setting: play other than the house way", None, None, parts.setting),
            row("= Hands with cards", parts.hands, parts.bet, parts.result),
            row("Hands surrendered with no cards", *parts.no_cards),
            row("All settled hands", audited.hands, audited.bet, audited.actual.result),
            row("Voided rounds", *parts.voided),
        ],
        "At worst and at best are what the house would have made of those hands, set the house "
        "way. Voided hands with cards are settled for this. Fouls and surrenders are setting.",
        totals=(3, 5),
    )


def _departure(values: Values, parts: Breakdown) -> Table:
    return Table(
        "The test of the cards",
        [Column("", 3), *figure_columns("Measured", "At least", "At most", "Bets with no cards")],
        [
            [
                Value("House-way edge less theory, voids included"),
                *map(values.percent, (*parts.departure, parts.unseen_share)),
            ]
        ],
        "The range allows for luck, and for the best and worst of every hand with no cards. The "
        "verdict is consistent once all of it lies within the tolerance.",
    )


def _seats(view: View, audited: GameAudit) -> Table:
    values, seats = Values(view.formats), sorted(audited.tallies.seats.items())
    wins, turns = Counter[int](), Counter[int]()
    for (table, _), tally in seats:
        wins[table] += tally.wins
        turns[table] += tally.bank_turns
    titles, rows = ["Hands", "Wins", "Share of wins", "Even share of wins"], []
    if audited.bank == "player":
        titles += ["Turns at the bank", "Share of turns", "Even share of turns"]
    for (table, seat), tally in seats:
        figures = [
            values.count(tally.hands),
            values.count(tally.wins),
            values.share(tally.wins, wins[table]),
            values.share(tally.even_wins, wins[table]),
            values.count(tally.bank_turns),
            values.share(tally.bank_turns, turns[table]),
            values.share(tally.even_bank_turns, turns[table]),
        ]
        name = Value(f"{words.table_name(view, table)}, seat {seat}")
        rows.append([name, *figures[: len(titles)], values.signed_money(tally.net)])
    return Table(
        "Seats",
        [Column("Seat", 1.8), *figure_columns(*titles), Column("Net, before fees", 1.5, True)],
        rows,
        "Shares are of the seat's own table. An even share allows for the rounds that the seat "
        "was in, and for how many others were. A win is a bet won against the bank, or a round in "
        "which the seat took a stake.",
    )


def _kinds(values: Values, audited: GameAudit) -> Table:
    at_seats = sum(each.at_seats for each in audited.kinds)
    at_bank = sum(each.at_bank for each in audited.kinds)
    titles = ["At the seats", "Share at the seats"]
    if audited.bank != "none":
        titles += ["At the bank", "Share at the bank", "Exact share"]
    rows = [
        [
            Value(kind_name(each.kind)),
            values.count(each.at_seats),
            values.share(each.at_seats, at_seats),
            values.count(each.at_bank),
            values.share(each.at_bank, at_bank),
            values.percent(each.chance),
        ][: len(titles) + 1]
        for each in audited.kinds
    ]
    held = "Best hand played" if audited.bank == "none" else "Best three cards dealt"
    return Table("Hand frequencies", [Column(held, 1.5), *figure_columns(*titles)], rows)


def _ranks(values: Values, audited: GameAudit) -> Table:
    return Table(
        "Card frequencies",
        [Column("", 1.2), *figure_columns(*(each.name for each in audited.ranks))],
        [
            [Value("Seen"), *(values.count(each.seen) for each in audited.ranks)],
            [Value("Expected"), *(values.count(round(each.expected)) for each in audited.ranks)],
        ],
    )


def _dealers(view: View, audited: GameAudit) -> Table:
    values, rows = Values(view.formats), []
    titles = ["Rounds", "Voids", "Corrections for the seats", "Corrections against them"]
    if audited.bank != "none":
        titles += ["Voids with cards missing", "Bank's result in voids"]
    for each in audited.dealers:
        counts = (
            *(each.rounds, each.voids, each.changes_for_seats, each.changes_against_seats),
            each.voids_with_unseen_hands,
        )
        figures = [*map(values.count, counts), values.signed_money(each.voided_house_way_result)]
        rows.append([Value(words.dealer_name(view, each.dealer)), *figures[: len(titles)]])
    return Table("Dealers", [Column("Dealer", 2), *figure_columns(*titles)], rows)
