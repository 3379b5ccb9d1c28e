"""The founding, the controls, the settings, the clock, signing keys and the rules adopted."""

from dealer_assist.floor.events.base import Event, Record
from dealer_assist.rules.families import StoredGame
from dealer_assist.rules.money import MAX_MAJOR_UNITS


class CasinoSettings(Record, frozen=True):
    """The settings that figures depend on, and the controls that a casino can turn on."""

    day_starts_hour: int
    chips: tuple[int, ...]
    notes: tuple[int, ...]
    variance_threshold: int
    large_win: int
    void_run: int = 3
    round_open_minutes: int = 10
    sign_on_own_screens: bool = False
    sign_with_pins: bool = False
    two_clerks_count_the_drop: bool = False
    countersign_variances: bool = False
    one_time_passwords: bool = False


class CasinoFounded(Event, frozen=True):
    TYPE = "casino-founded"
    name: str
    currency: str
    currency_digits: int
    locale: str
    time_zone: str
    demo: bool
    settings: CasinoSettings | None = None
    max_amount: int = MAX_MAJOR_UNITS
    """In major units."""


class SettingsChanged(Event, frozen=True):
    TYPE = "settings-changed"
    now: CasinoSettings
    was: CasinoSettings | None = None
    """None in a casino that was founded without any on record."""
    file: CasinoSettings | None = None
    """What `casino.toml` said, if the system wrote this. None stands for `now`."""
    reason: str = ""


class ControlsChanged(Event, frozen=True):
    TYPE = "controls-changed"
    version: int


class ClockStep(Event, frozen=True):
    previous_time: str


class ClockSteppedBack(ClockStep, frozen=True):
    TYPE = "clock-stepped-back"


class ClockJumpedAhead(ClockStep, frozen=True):
    TYPE = "clock-jumped-ahead"


class OriginStarted(Event, frozen=True):
    TYPE = "origin-started"
    origin: str
    key: str
    """The verifier key of the checkpoints from here on."""
    reason: str = ""
    previous: str | None = None
    """The last checkpoint of the origin before that the ledger still extends."""
    lost: tuple[str, ...] = ()
    """After a gap, the checkpoints that the ledger does not extend."""


class KeyHandedOver(Event, frozen=True):
    TYPE = "key-handed-over"
    key: str
    given_to: str


class FaultsAcknowledged(Event, frozen=True):
    TYPE = "faults-acknowledged"
    found_at: str
    """When a verification first found just these faults."""
    digest: str
    faults: int
    first: str
    """The first of them, in words."""
    reason: str


class RulesAdopted(Event, frozen=True):
    TYPE = "rules-adopted"
    digest: str
    rules: StoredGame
