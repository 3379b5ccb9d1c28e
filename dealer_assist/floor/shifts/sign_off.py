"""The rules of signing a shift off, and of a manager's countersigning its variance."""

from collections.abc import Iterator

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_amount, check_note
from dealer_assist.floor.event_rules import ExceptionKind, ShiftEventRules, register
from dealer_assist.floor.shifts.state import Review, Shift, SignOff


def needs_manager(settings: ev.CasinoSettings | None, shift: Shift, threshold: int) -> bool:
    is_on = settings is not None and settings.countersign_variances
    return shift.needs_manager or (is_on and abs(shift.variance or 0) > threshold)


def _is_over_threshold(event: ev.ShiftSignedOff) -> bool:
    return abs(event.counted_win - event.expected_win) > event.threshold


@register
class SigningOff(ShiftEventRules[ev.ShiftSignedOff]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (
        ExceptionKind("variance", "Variance", lambda entry: _is_over_threshold(entry.data)),
    )

    def check(self) -> None:
        shift, event, money = self.shift, self.event, self.formats.money
        if (variance := shift.variance) is None:
            first = "the cage must count it" if shift.closed else "close it"
            message = f"shift {shift.number} is {shift.stage}; {first} first"
            raise RefusalError(Code.CONFLICT, message)
        require(
            (event.counted_win, event.expected_win)
            == (shift.counted_win, shift.tally.expected_win),
            Code.CONFLICT,
            "the figures have changed; look at them again before you sign",
        )
        check_amount(self.formats, event.threshold, "the threshold", 0)
        settings = self.casino.settings
        if settings and settings.countersign_variances:
            is_stated = event.threshold == settings.variance_threshold
            require(is_stated, Code.CONFLICT, "the threshold is not the casino's")
        require(
            event.to_countersign == needs_manager(settings, shift, event.threshold),
            Code.CONFLICT,
            "it misstates whether a manager must countersign",
        )
        if event.explanation:
            check_note(event.explanation, "the explanation")
        elif _is_over_threshold(event):
            raise RefusalError(
                Code.EXPLANATION_NEEDED,
                f"a variance of {money(variance)} is over {money(event.threshold)} "
                "and needs a written explanation",
            )

    def apply(self) -> None:
        event = self.event
        self.shift.sign_off = SignOff(*self.signed, event.explanation, event.threshold)
        self.shift.needs_manager |= event.to_countersign

    def describe(self) -> Iterator[str]:
        yield from (
            self.formats.signed_money(self.event.counted_win - self.event.expected_win),
            self.event.explanation,
        )


@register
class ReviewingAVariance(ShiftEventRules[ev.VarianceReviewed]):
    authors = (ev.Role.MANAGER,)
    exceptions = (ExceptionKind("variance-reviewed", "Variance reviewed"),)

    def check_subject(self) -> None:
        """It follows the sign-off."""

    def check(self) -> None:
        shift, event, signed = self.shift, self.event, self.shift.sign_off
        message = f"shift {shift.number} has no variance for a manager to countersign"
        require(shift.needs_manager, Code.CONFLICT, message)
        if signed is None:
            message = f"shift {shift.number} was amended; a pit boss must first sign it off again"
            raise RefusalError(Code.CONFLICT, message)
        require(
            (event.variance, event.explanation) == (shift.variance, signed.explanation),
            Code.CONFLICT,
            "the variance or its explanation has changed; look at them again before you sign",
        )
        message = "nobody may countersign their own explanation"
        require(self.actor != signed.by, Code.FORBIDDEN, message)
        is_repeated = event.countersigned and shift.review and shift.review.countersigned
        require(not is_repeated, Code.CONFLICT, "this has been countersigned already")
        if event.note or not event.countersigned:
            check_note(event.note, "a note of what the pit boss must explain")

    def apply(self) -> None:
        event = self.event
        self.shift.reviews.append(
            Review(*self.signed, event.variance, event.explanation, event.countersigned, event.note)
        )

    def describe(self) -> Iterator[str]:
        event = self.event
        outcome = "countersigned" if event.countersigned else "sent back"
        yield from (f"{self.formats.signed_money(event.variance)} was {outcome}", event.note)
