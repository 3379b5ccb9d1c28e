"""The rules of a change of settings, whether a person makes it or `casino.toml` does."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_amount, check_note
from dealer_assist.floor.entries import SYSTEM
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register
from dealer_assist.floor.formats import Formats
from dealer_assist.floor.settings import MAX_DENOMINATIONS, SWITCHES

THRESHOLDS = ("variance_threshold", "large_win", "void_run", "round_open_minutes")


@register
class SettingsChange(EventRules[ev.SettingsChanged]):
    authors = (ev.Role.ADMIN, SYSTEM)
    exceptions = (
        ExceptionKind("settings", "Settings", lambda e: e.data.was not in (None, e.data.now)),
    )
    allowed_in_a_halt = True

    def check(self) -> None:
        event = self.event
        self.check_controls(2, "recording the settings")
        require(event.was == self.casino.settings, Code.CONFLICT, "it misstates the old settings")
        is_news = event.now != event.was or event.file
        require(is_news, Code.CONFLICT, "the settings have not changed")
        check_settings(self.formats, event.now)
        if self.actor != SYSTEM:
            is_their_own = event.was and not event.file
            require(is_their_own, Code.CONFLICT, "only the system records what casino.toml says")
        if self.approval() or event.reason:
            check_note(event.reason, "a reason")

    def approval(self) -> str | None:
        was, now = self.event.was, self.event.now
        if was is None:
            return None
        loosened = [key for key in THRESHOLDS if getattr(now, key) > getattr(was, key)]
        loosened += [key for key in SWITCHES if getattr(was, key) and not getattr(now, key)]
        needs_one = loosened or now.day_starts_hour != was.day_starts_hour
        return self.once_play_has_begun("these looser settings") if needs_one else None

    def apply(self) -> None:
        self.casino.settings = self.event.now

    def describe(self) -> Iterator[str]:
        was = settings_in_words(self.formats, self.event.was) if self.event.was else {}
        for name, now in settings_in_words(self.formats, self.event.now).items():
            if was.get(name) != now:
                yield f"{name}: {was.get(name, 'not on record')} → {now}"
        yield "changed in casino.toml" if self.actor == SYSTEM and was else self.event.reason


def settings_in_words(formats: Formats, settings: ev.CasinoSettings) -> dict[str, str]:
    return {
        "start of the gaming day": f"{settings.day_starts_hour:02}:00",
        "chips": " / ".join(map(formats.money, settings.chips)),
        "notes": " / ".join(map(formats.money, settings.notes)),
        "variance threshold": formats.money(settings.variance_threshold),
        "large win": formats.money(settings.large_win),
        "run of voids": str(settings.void_run),
        "slow round": f"{settings.round_open_minutes} min",
    } | {words: "on" if getattr(settings, key) else "off" for key, words in SWITCHES.items()}


def check_settings(formats: Formats, settings: ev.CasinoSettings) -> None:
    for what, number, least, most in (
        ("the hour at which the gaming day starts", settings.day_starts_hour, 0, 23),
        ("a run of voids", settings.void_run, 1, 20),
        ("the minutes of a slow round", settings.round_open_minutes, 1, 1440),
        ("the number of different chips", len(settings.chips), 1, MAX_DENOMINATIONS),
        ("the number of different notes", len(settings.notes), 1, MAX_DENOMINATIONS),
    ):
        require(least <= number <= most, Code.BAD_SETTING, f"{what} must be from {least} to {most}")
    for name, values in (("chip", settings.chips), ("note", settings.notes)):
        is_a_list = list(values) == sorted(set(values))
        require(is_a_list, Code.BAD_SETTING, f"each {name} is listed once, the lowest first")
        for value in values:
            check_amount(formats, value, f"a {name}")
    check_amount(formats, settings.variance_threshold, "the variance threshold", 0)
    check_amount(formats, settings.large_win, "a large win")
