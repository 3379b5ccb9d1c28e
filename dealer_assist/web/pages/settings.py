"""The admin's page for the chips, notes, thresholds and switches."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from dealer_assist.errors import Code, require
from dealer_assist.floor.admin.recorded_settings import ChangeSettings, change_settings
from dealer_assist.floor.admin.settings_rules import settings_in_words
from dealer_assist.floor.events import Role, SettingsChanged
from dealer_assist.floor.registry import describe
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.settings import MAX_DENOMINATIONS, SWITCHES, for_the_ledger
from dealer_assist.reporting.grid import Column
from dealer_assist.reporting.listing import Listing, Show, line
from dealer_assist.web.access import allow, casino
from dealer_assist.web.forms import (
    View,
    figures_page,
    read_amount,
    typed,
    typed_amount,
    typed_number,
)

blueprint = Blueprint("settings", __name__)

_CHANGES_SHOWN = 10


@blueprint.route("/settings", methods=["GET", "POST"])
@allow(Role.ADMIN)
def change() -> ResponseReturnValue:
    def read(repo: Repository) -> View:
        now, formats = casino().in_force, repo.formats
        on_file = for_the_ledger(casino().folder, casino().file_settings, formats)
        in_words = settings_in_words(formats, now)
        context = {
            "now": now,
            "switches": SWITCHES,
            "boxes": MAX_DENOMINATIONS,
            "has_dealt": repo.counters.last_round > 0,
            "overruled": dict(settings_in_words(formats, on_file).items() - in_words.items()),
            "changes": _latest_changes(repo),
        }
        return View(asdict(now), context)

    def submit(asking: Request) -> ResponseReturnValue:
        change_settings(casino(), asking, ChangeSettings(_typed_values(), typed("reason")))
        flash("The settings are saved, and in force.")
        return redirect(url_for(".change"))

    return figures_page("settings.html", read, submit)


def _typed_values() -> dict[str, int | tuple[int, ...]]:
    values: dict[str, int | tuple[int, ...]] = {
        "chips": _typed_denominations("chips", "a chip"),
        "notes": _typed_denominations("notes", "a note"),
        "variance_threshold": typed_amount("variance_threshold", "the variance threshold"),
        "large_win": typed_amount("large_win", "a large win"),
        "void_run": typed_number("void_run", "a run of voids") or 0,
        "round_open_minutes": typed_number("round_open_minutes", "a slow round") or 0,
    }
    # A form from before an upgrade lacks the newer switches, which then stay as they are.
    for key in filter(typed, SWITCHES):
        require(typed(key) in ("on", "off"), Code.BAD_SETTING, f"{SWITCHES[key]} is on or off")
        values[key] = typed(key) == "on"
    return values


def _typed_denominations(name: str, what: str) -> tuple[int, ...]:
    texts = filter(str.strip, request.form.getlist(name))
    return tuple(sorted({read_amount(text, what) for text in texts}))


def _latest_changes(repo: Repository) -> Listing:
    show = Show(repo)
    lines = [
        line(
            show.moment(each.time),
            *map(show.person, (each.actor, each.approver)),
            describe(repo, each),
        )
        for each in reversed(repo.entries_of(SettingsChanged))
        if each.data.was not in (None, each.data.now)
    ]
    columns = [Column("When"), Column("By"), Column("Approved by"), Column("Change")]
    return Listing(columns, lines[:_CHANGES_SHOWN])
