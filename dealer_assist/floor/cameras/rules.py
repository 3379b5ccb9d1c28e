"""The rules of setting up a table's camera, and of turning it off."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras.marks import check_suits
from dealer_assist.floor.event_rules import ExceptionKind, TableEventRules, register

_MODES = {
    "overhead": "an overhead camera was marked",
    "one-seat": "a camera for one seat at a time was marked",
    "drawn": "drawn pictures stand in for a camera",
}


@register
class CameraSetting(TableEventRules[ev.CameraSet]):
    authors = (ev.Role.PIT_BOSS,)
    exceptions = (ExceptionKind("camera", "Camera"),)
    outdates_requests = False

    def check_subject(self) -> None:
        """A camera is best marked before its table opens."""

    def check(self) -> None:
        if (camera := self.event.camera) is None:
            require(self.table.camera, Code.CONFLICT, "the camera is off already")
            return
        check_suits(camera, self.game, self.table.settings.seats)

    def apply(self) -> None:
        self.table.camera = self.event.camera

    def describe(self) -> Iterator[str]:
        yield _MODES[self.event.camera.mode] if self.event.camera else "the camera was turned off"
