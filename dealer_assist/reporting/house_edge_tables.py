"""The tables of the house-edge audit."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from dealer_assist.audit.edge.result import Breakdown
from dealer_assist.audit.edge.verdicts import EdgeAudit, GameAudit
from dealer_assist.reporting import house_edge_words as words
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.house_edge_figures import ShowOdds, Table, figure_columns
from dealer_assist.reporting.listing import Line, Listing, line, pending
from dealer_assist.rules.words import kind_name

_MOST_OF_A_KIND = 8


def verdict_table(show: ShowOdds, audit: EdgeAudit) -> Table:
    columns = [
        Column("Game", 2.6),
        Column("Rules", 1.05),
        Column("Verdict", 1.5),
        Column("Why", 4.7),
    ]
    lines = [
        line(
            words.game_name(each, audit),
            words.version(each.game),
            words.VERDICTS[each.verdict],
            words.grounds(show, each, audit.tolerance),
            show.count(each.hands),
        )
        for each in audit.games
    ]
    return Table(
        "Verdicts",
        Listing([*columns, Column("Hands", 1.05, right=True)], lines),
        f"Within luck becomes consistent once a departure of {show.points(audit.tolerance)} from "
        "theory is ruled out as well.",
    )


def edge_table(show: ShowOdds, audit: EdgeAudit) -> Table:
    lines = [
        line(
            words.game_name(each, audit),
            show.money(each.bet),
            show.result(each.actual.result),
            *map(show.percent, each.actual.edge),
            show.percent(each.breakdown and each.breakdown.house_way_edge),
            show.percent(each.theory.edge) if each.theory else pending("missing"),
        )
        for each in audit.games
        if each.actual and each.actual.edge
    ]
    columns = [
        Column("Game", 2.3),
        *(Column(title, 1.45, right=True) for title in ("Bet", "House result")),
        *figure_columns("Actual edge", "At least (99%)", "At most (99%)"),
        Column("House-way edge", 1.1, right=True),
        Column("Theory", 0.9, right=True),
    ]
    return Table(
        "Actual against theoretical edge",
        Listing(columns, lines),
        "The theory is exact for both sides setting the house way. Players who set worse lose "
        "more, so compare it with the house-way edge: what the same cards give when so set. At "
        "least and at most are the actual edge's 99% confidence interval.",
    )


def game_tables(show: ShowOdds, audited: GameAudit, tolerance: float) -> Iterator[Table]:
    yield _totals(show, audited)
    if audited.breakdown:
        yield _sources(show, audited, audited.breakdown)
        yield _departure(show, audited, audited.breakdown, tolerance)
    if audited.tallies.set_by_hand:
        yield _set_by_hand(show, audited)
    if audited.setting_rates:
        yield _settings(show, audited)
    if audited.tallies.seats:
        yield _seats(show, audited)
    if audited.rounds:
        yield _kinds(show, audited)
        yield _ranks(show, audited)
    yield _dealers(show, audited)


def _totals(show: ShowOdds, audited: GameAudit) -> Table:
    tallies = audited.tallies
    figures = {
        "Rounds settled": show.count(audited.rounds),
        "Entered late": show.count(tallies.late_rounds),
        "Rounds voided": show.count(audited.voids),
        "Hands": show.count(audited.hands),
        "Bet": show.money(audited.bet),
        "Fees": show.money(tallies.fees),
        "Paid otherwise": show.variance(tallies.paid_otherwise),
    }
    return Table(
        "Totals",
        Listing(
            [Column("Play", 0.45), *figure_columns(*figures)], [line("All", *figures.values())]
        ),
        "Paid otherwise is what the tray gained or lost beside the rules: mispaid late entries, "
        "write-offs and chip adjustments. It is in no edge." * bool(tallies.paid_otherwise),
    )


def _sources(show: ShowOdds, audited: GameAudit, parts: Breakdown) -> Table:
    def cause(name: str, amount: int) -> Line:
        return line(name, "", "", show.result(amount), "", "")

    def hands(name: str, count: int, bet: int, *results: int) -> Line:
        is_total = len(results) == 1
        figures = show.count(count), show.money(bet), *map(show.result, results)
        return line(name, *figures, *["", ""] * is_total, strong=is_total)

    assert audited.actual is not None
    by_hand = [each.gained for each in audited.tallies.set_by_hand]
    columns = [
        Column("Source", 2.7),
        Column("Hands", 0.7, right=True),
        *figure_columns("Bet", "House result", "At worst", "At best"),
    ]
    lines = [
        cause("Theory: the exact edge on these bets", parts.theory),
        cause("+ Cards: the luck of the deal", parts.cards),
        cause("+ Setting: play other than the house way", parts.setting - sum(by_hand)),
        *[cause("+ Setting: the bank, by hand in outages", sum(by_hand))] * bool(by_hand),
        hands("= Hands with cards", parts.hands, parts.bet, parts.result),
        hands("Hands surrendered with no cards", *parts.no_cards),
        hands("All settled hands", audited.hands, audited.bet, audited.actual.result),
        hands("Voided rounds", *parts.voided),
    ]
    return Table(
        "Result = theory + cards + setting",
        Listing(columns, lines),
        "At worst and at best are what the house would have made of those hands, set the house "
        "way. Voided hands with cards are settled for this. Fouls and surrenders are setting.",
    )


def _set_by_hand(show: ShowOdds, audited: GameAudit) -> Table:
    rounds = audited.tallies.set_by_hand
    lines = [
        line(f"Round {each.round}", each.as_set, each.house_way, show.result(each.gained))
        for each in rounds
    ]
    total = line("All", "", "", show.result(sum(each.gained for each in rounds)), strong=True)
    columns = [Column("Late entry"), Column("As it was set", 2), Column("The house way", 2)]
    return Table(
        "The bank, set by hand",
        Listing([*columns, Column("Gain to the house", 1.2, right=True)], [*lines, total]),
        "In these outages the house's cards were not set the house way. The gain is against the "
        "same players' hands, so a negative one is what the setting cost.",
    )


def _departure(show: ShowOdds, audited: GameAudit, parts: Breakdown, tolerance: float) -> Table:
    needed = words.hands_needed_text(show, parts, tolerance) * (audited.verdict == "too-few")
    figures = map(show.percent, (*parts.departure, parts.unseen_share))
    titles = "Measured", "At least", "At most", "Bets with no cards"
    return Table(
        "The test of the cards",
        Listing(
            [Column("Departure", 3), *figure_columns(*titles)],
            [line("House-way edge less theory, voids included", *figures)],
        ),
        "The range allows for luck, and for the best and worst of every hand with no cards. The "
        f"verdict is consistent once all of it lies within the tolerance. {needed}".strip(),
    )


def _settings(show: ShowOdds, audited: GameAudit) -> Table:
    pointed = {(each.kind, each.subject) for each in audited.pointers}
    lines = [
        line(
            words.subject_name(show, each.subject),
            show.count(each.hands),
            show.count(each.losses),
            show.share(each.losses, each.hands),
            show.count(each.fouls),
            show.share(each.fouls, each.hands),
            pending("pointer") if (each.kind, each.subject) in pointed else "",
        )
        for _, of_kind in groupby(audited.setting_rates, lambda each: each.kind)
        for each in islice(of_kind, _MOST_OF_A_KIND)
    ]
    titles = "Hands", "Bets lost by the setting", "Share lost", "Fouls", "Share foul"
    return Table(
        "Setting losses and fouls",
        Listing(
            [
                Column("Who or where", 2.4),
                *figure_columns(*titles),
                Column("Stands out", 0.9, right=True),
            ],
            lines,
        ),
        f"The {_MOST_OF_A_KIND} dealers, tables, seats and players at which most was lost, against "
        "the same cards set the house way. A win that became a loss counts as two bets.",
    )


def _seats(show: ShowOdds, audited: GameAudit) -> Table:
    seats = sorted(audited.tallies.seats.items())
    wins, turns = Counter[int](), Counter[int]()
    for (table, _), tally in seats:
        wins[table] += tally.wins
        turns[table] += tally.bank_turns
    titles, lines = ["Hands", "Wins", "Share of wins", "Even share of wins"], []
    if audited.bank == "player":
        titles += ["Turns at the bank", "Share of turns", "Even share of turns"]
    for (table, seat), tally in seats:
        figures = [
            show.count(tally.hands),
            show.count(tally.wins),
            show.share(tally.wins, wins[table]),
            show.share(tally.even_wins, wins[table]),
            show.count(tally.bank_turns),
            show.share(tally.bank_turns, turns[table]),
            show.share(tally.even_bank_turns, turns[table]),
        ]
        name = f"{show.table(table).text}, seat {seat}"
        lines.append(line(name, *figures[: len(titles)], show.result(tally.net)))
    columns = [Column("Seat", 1.8), *figure_columns(*titles), Column("Net, before fees", 1.5, True)]
    return Table(
        "Seats",
        Listing(columns, lines),
        "Shares are of the seat's own table. An even share allows for the rounds that the seat "
        "was in, and for how many others were. A win is a bet won against the bank, or a round in "
        "which the seat took a stake.",
    )


def _kinds(show: ShowOdds, audited: GameAudit) -> Table:
    at_seats = sum(each.at_seats for each in audited.kinds)
    at_bank = sum(each.at_bank for each in audited.kinds)
    titles, lines = ["At the seats", "Share at the seats"], []
    if audited.game.has_bank:
        titles += ["At the bank", "Share at the bank", "Exact share"]
    for each in audited.kinds:
        figures = [
            show.count(each.at_seats),
            show.share(each.at_seats, at_seats),
            show.count(each.at_bank),
            show.share(each.at_bank, at_bank),
            show.percent(each.chance),
        ]
        lines.append(line(kind_name(each.kind), *figures[: len(titles)]))
    held = "Best three cards dealt" if audited.game.has_bank else "Best hand played"
    return Table("Hand frequencies", Listing([Column(held, 1.4), *figure_columns(*titles)], lines))


def _ranks(show: ShowOdds, audited: GameAudit) -> Table:
    names, seen, expected = zip(*audited.ranks, strict=True)
    lines = [line("Seen", *map(show.count, seen)), line("Expected", *map(show.count, expected))]
    return Table("Card frequencies", Listing([Column("Rank", 1.3), *figure_columns(*names)], lines))


def _dealers(show: ShowOdds, audited: GameAudit) -> Table:
    titles, lines = ["Rounds", "Voids", "Corrections for the seats", "Corrections against them"], []
    if audited.game.has_bank:
        titles += ["Voids with cards missing", "Bank's result in voids"]
    for dealer, each in audited.dealers.items():
        counts = (
            *(each.rounds, each.voids, each.changes_for_seats, each.changes_against_seats),
            each.voids_with_unseen_hands,
        )
        figures = [*map(show.count, counts), show.result(each.voided_house_way_result)]
        lines.append(line(words.dealer_name(show, dealer), *figures[: len(titles)]))
    return Table("Dealers", Listing([Column("Dealer", 2), *figure_columns(*titles)], lines))
