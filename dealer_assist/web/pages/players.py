"""Players' ratings, and putting a player's reference right."""

from datetime import timedelta
from functools import partial

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from dealer_assist.errors import Code, RefusalError, or_not_found, quoted, require
from dealer_assist.floor.events import Role
from dealer_assist.floor.players.commands import AmendPlayer, amend_player
from dealer_assist.floor.players.queries import Days, last_visit, sittings
from dealer_assist.floor.players.references import read_reference
from dealer_assist.reporting import player_listings
from dealer_assist.reporting.listing import Show
from dealer_assist.reporting.paged_lists import PagedList
from dealer_assist.web.access import REPORT_READERS, allow, casino
from dealer_assist.web.downloads import listing_download
from dealer_assist.web.failures import status_of
from dealer_assist.web.forms import form_page, form_request, typed, typed_number
from dealer_assist.web.lists import last_seven_days, list_page, typed_days, wants_csv
from dealer_assist.web.reports import make_report

blueprint = Blueprint("players", __name__)

_WEEK = timedelta(6)


@blueprint.get("/players")
@allow(*REPORT_READERS)
def player_list() -> ResponseReturnValue:
    def typed_list() -> PagedList:
        rated = partial(player_listings.players, typed_days(), part, typed("by") == "visit")
        if wants_csv():
            return rated
        # Fifty players' rounds are most of a period's, so a worker reads them.
        return lambda _casino, _repo, count, skip: make_report(rated, count, skip)

    part = read_reference(typed("player")).upper()
    with casino().reading() as repo:
        last_seen = last_visit(repo, part)
    context = {"days": last_seven_days(), "player": part, "last_seen": last_seen}
    return list_page("players/list.html", "players", typed_list, **context)


@blueprint.get("/players/rating")
@allow(*REPORT_READERS)
def rating() -> ResponseReturnValue:
    """The reference is in the query, since a path would lose one such as `..`."""
    player = read_reference(typed("player")).upper()
    with casino().reading() as repo:
        last = or_not_found(last_visit(repo, player), f"no hand has the reference {quoted(player)}")
        usual = last - _WEEK, last
        show = partial(render_template, "players/rating.html", player=player, days=usual)
        try:
            days = typed_days(usual)
        except RefusalError as refusal:
            return show(refusal=refusal), status_of(refusal)
        if _is_short(days):
            visits = player_listings.visits(casino(), repo, player, days)
    if not _is_short(days):
        visits = make_report(player_listings.visits, player, days)
    return listing_download("visits", visits) if wants_csv() else show(visits=visits)


def _is_short(days: Days) -> bool:
    """A longer period goes to a worker, so that dealing never waits for it."""
    return days[1] - days[0] <= _WEEK


@blueprint.get("/shifts/<int:number>/players")
@allow(*REPORT_READERS)
def of_shift(number: int) -> ResponseReturnValue:
    with casino().reading() as repo:
        shift, found = repo.shift(number), sittings(repo, number)
        listing = player_listings.sittings(Show(repo), found)
    if wants_csv():
        return listing_download(f"shift-{number}-players", listing)
    return render_template("players/shift.html", shift=shift, sittings=found, listing=listing)


@blueprint.route("/shifts/<int:number>/players/amend", methods=["GET", "POST"])
@allow(Role.PIT_BOSS)
def amend(number: int) -> ResponseReturnValue:
    def submit() -> ResponseReturnValue:
        first, last = (
            typed_number(f"{end}_round", f"the {end} round") for end in ("first", "last")
        )
        require(first and last, Code.BAD_NUMBER, "the first and the last round are needed")
        now = read_reference(typed("player"))
        command = AmendPlayer(
            number, seat, first or 0, last or 0, typed("was"), now, typed("reason")
        )
        amended = amend_player(casino(), form_request(), command).data
        hands = f"{len(amended.rounds)} hand{'s' * (len(amended.rounds) > 1)}"
        flash(f"Seat {seat} is now on record with {amended.now or 'no reference'}, in {hands}.")
        return redirect(url_for(".of_shift", number=number))

    seat = typed_number("seat", "the seat") or 0
    with casino().reading() as repo:
        shift = repo.shift(number)
    return form_page("players/amend.html", submit, shift=shift, seat=seat, was=typed("was"))
