"""The rules of refusing a request, and of choosing a PIN to sign with."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.checks import check_note
from dealer_assist.floor.event_rules import EventRules, ExceptionKind, register

SIGNING_ROLES = (ev.Role.DEALER, ev.Role.PIT_BOSS, ev.Role.CAGE, ev.Role.MANAGER)


@register
class RefusingARequest(EventRules[ev.RequestRefused]):
    authors = SIGNING_ROLES
    exceptions = (ExceptionKind("request-refused", "Request refused"),)

    def check(self) -> None:
        self.check_controls(2, "refusing a request")
        asker = self.casino.person(self.event.asker)
        require(asker.username != self.actor, Code.CONFLICT, "nobody refuses their own request")
        if self.event.reason:
            check_note(self.event.reason, "the reason")

    def describe(self) -> Iterator[str]:
        yield from (self.event.matter, f"asked by {self.casino.person(self.event.asker).name}")
        yield f"refused: {self.event.reason}" if self.event.reason else ""


@register
class ChoosingAPin(EventRules[ev.PinSet]):
    authors = SIGNING_ROLES
    allowed_in_a_halt = True

    def check(self) -> None:
        self.check_controls(2, "a PIN")
        require(self.event.credential, Code.CONFLICT, "it names no credential")
