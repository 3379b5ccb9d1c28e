"""A frame from a table's camera, and the cards that the reader proposes."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from dealer_assist import vision
from dealer_assist.floor.cameras import frames
from dealer_assist.floor.cameras.sightings import Proposal
from dealer_assist.floor.events import Role
from dealer_assist.floor.rounds.card_entry import Holder
from dealer_assist.rules.games import MAX_SEATS
from dealer_assist.web.access import allow, casino, me, unattended
from dealer_assist.web.api.bodies import Body, Number, Short
from dealer_assist.web.api.routing import route
from dealer_assist.web.reports import run_frame_job
from dealer_assist.web.uploads import takes_a_file


class Frame(Body, frozen=True):
    round: Number
    round_key: Short
    holders: Annotated[tuple[Holder, ...], Meta(max_length=MAX_SEATS + 1)]
    """Whose cards to read. For a camera that sees one seat at a time, the one that it sees."""
    picture: bytes
    """A JPEG, PNG or WebP picture."""


class Proposals(Struct, frozen=True):
    moved: bool
    """The camera has moved since it was marked, so nothing was read."""
    hands: dict[int, tuple[Proposal, ...]]
    """One for each place in the layout, for each holder that two frames in a row have shown."""


@route("POST", "/tables/<int:table_id>/frame")
@allow(Role.DEALER)
@unattended
@takes_a_file
def read_frame(table_id: int, body: Frame) -> Proposals:
    """Refused until a draft has said that every player has set."""
    vision.check_installed()
    from dealer_assist.web import frame_reading

    frame = frames.Frame(me().username, table_id, body.round, body.round_key, body.holders)
    with casino().reading() as repo:
        watch = frames.watch_of(repo, frame)
    wanted = {each: len(watch.group_sizes(each)) for each in watch.holders if each in body.holders}
    shots = run_frame_job(partial(frame_reading.read_frame, body.picture, watch.camera, wanted))
    if shots:
        watch = frames.take_frame(casino(), frame, watch, shots)
    return Proposals(shots is None, watch.proposals())
