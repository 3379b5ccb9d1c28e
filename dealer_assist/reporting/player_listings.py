"""Players' ratings, and who sat where in a shift."""

from collections import defaultdict
from collections.abc import Iterable

from dealer_assist.audit.ratings import Rating, rate_visits, total
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.players.queries import Days, Sitting, visitors
from dealer_assist.floor.repository import Repository
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import NOTHING, Listing, Show, Shown, line, pending

_FIGURES = [
    Column(title, right=True)
    for title in (
        *("Minutes", "Hands", "Average bet", "Total bet", "Player's win"),
        *("Fees", "Actual win", "Theoretical win", "Cost of settings"),
    )
]


def players(
    days: Days,
    part: str,
    by_visit: bool,
    casino: Casino,
    repo: Repository,
    count: int | None,
    skip: int,
) -> Listing:
    """A `PagedList` of the references that hold `part`: a line for each, or for each visit."""
    keys, show = visitors(repo, days, part, by_visit, count, skip), Show(repo)
    # A whole file may have more references than a query can name.
    wanted = {player for player, _ in keys} if count else None
    grouped = defaultdict(list)
    for (player, day), rating in rate_visits(casino, repo, days, wanted).items():
        grouped[player, day if by_visit else ""].append(rating)
    lines = []
    for player, day in keys:
        rating = total(grouped[player, day])
        when = show.day(day) if by_visit else show.count(rating.visits)
        lines.append(line(_reference(player), when, *_figures(show, rating)))
    second = Column("Gaming day") if by_visit else Column("Visits", right=True)
    return Listing([Column("Player"), second, *_FIGURES], lines)


def visits(casino: Casino, repo: Repository, player: str, days: Days) -> Listing:
    """The latest first, and then their total."""
    ratings, show = rate_visits(casino, repo, days, [player]), Show(repo)
    lines = [
        line(show.day(day), *_figures(show, ratings[player, day]))
        for _, day in sorted(ratings, reverse=True)
    ]
    if lines:
        lines.append(line("Total", *_figures(show, total(ratings.values())), strong=True))
    return Listing([Column("Gaming day"), *_FIGURES], lines)


def sittings(show: Show, found: Iterable[Sitting]) -> Listing:
    columns = [Column(title) for title in ("Seat", "Player", "From", "First round", "Last round")]
    lines = [
        line(
            show.count(each.seat),
            _reference(each.player),
            show.moment(each.began),
            *(show.link("round", each.rounds[end]) for end in (0, -1)),
            show.count(len(each.rounds)),
        )
        for each in found
    ]
    return Listing([*columns, Column("Hands", right=True)], lines)


def _reference(player: str) -> Shown:
    return Shown(player, player, links_to=("player", player)) if player else NOTHING


def _figures(show: Show, rating: Rating) -> list[Shown]:
    is_known = not rating.hands_without_edge
    return [
        show.count(rating.played_ms / 60_000),
        show.count(rating.hands),
        show.money(round(rating.total_bet / rating.bets)) if rating.bets else NOTHING,
        show.money(rating.total_bet),
        show.result(rating.players_win)._replace(tone=""),
        show.money(rating.fees),
        show.result(rating.house_win),
        show.money(rating.theoretical_win) if is_known else pending("edge not computed"),
        show.money(rating.setting_cost),
    ]
