"""Taking one frame's reads into the open round's draft, with the pictures that bear them out."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from dealer_assist.errors import Code, RefusalError, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.cameras import sightings as seen
from dealer_assist.floor.cameras.marks import MARK_AGAIN, needs_marking_again
from dealer_assist.floor.cameras.pictures import PictureStore
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.repository import Repository
from dealer_assist.floor.requests import Request
from dealer_assist.floor.rounds.drafts import Draft, load_draft, store_draft, table_in_round
from dealer_assist.floor.tables.state import TableState
from dealer_assist.floor.unit_of_work import transaction
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.rules.games import BANK, Game


class Frame(NamedTuple):
    actor: str
    table: int
    round: int
    round_key: str
    holders: Collection[int]


class Shot(NamedTuple):
    """One holder's part of a frame."""

    groups: seen.Groups
    jpeg: bytes
    model: str


class Watch(NamedTuple):
    """A round whose cards may be read."""

    table: TableState
    game: Game
    camera: ev.Camera
    locked: ev.BetsLocked
    draft: Draft

    @property
    def holders(self) -> list[int]:
        return self.game.holders(bet.seat for bet in self.locked.bets)

    def group_sizes(self, holder: int) -> tuple[int, ...]:
        banker = self.locked.banker
        return seen.group_sizes(self.game, holder, banker.seat if banker else None)

    def proposals(self) -> dict[int, tuple[seen.Proposal, ...]]:
        return seen.proposals(self.game, self.table.shoe, self.draft.sightings)


def outlines_of(camera: ev.Camera, holder: int) -> list[list[tuple[float, float]]]:
    """The corners of each of a holder's areas, as fractions of the picture."""
    marked = BANK if camera.mode == "one-seat" else holder
    return [
        [(x / ev.WHOLE, y / ev.WHOLE) for x, y in area.corners]
        for area in sorted(camera.areas, key=lambda area: area.hand)
        if area.holder == marked
    ]


def watch_of(repo: Repository, frame: Frame) -> Watch:
    table = table_in_round(repo, frame.actor, frame.table, frame.round, frame.round_key)
    if table.camera is None:
        raise RefusalError(Code.CONFLICT, "this table's camera is off")
    require(table.all_set, Code.CONFLICT, "no card is read before every player has set")
    is_clear = table.camera.mode != "one-seat" or len(frame.holders) == 1
    require(is_clear, Code.BAD_SEATS, "name the one seat that the camera points at")
    game, locked = repo.game(table.settings.rules), table.round_in_play(frame.round)
    require(not needs_marking_again(table, game), Code.BAD_TABLE, MARK_AGAIN)
    return Watch(table, game, table.camera, locked, load_draft(repo, frame.round))


def take_frame(casino: Casino, frame: Frame, watch: Watch, shots: Mapping[int, Shot]) -> Watch:
    """Returns the round as it then stands."""
    store, draft = PictureStore(casino.folder), watch.draft
    until = casino.clock().date() + timedelta(casino.settings.picture_days)
    glimpses, better = {}, {}
    for holder, shot in shots.items():
        others = _hands_besides(draft, holder)
        if watch.camera.mode == "one-seat" and seen.shows_another_holder(shot.groups, others):
            continue
        glimpses[holder] = now = _without_strays(watch.game, shot.groups)
        before, kept = draft.glimpses.get(holder, ()), draft.sightings.get(holder)
        gaps = _gaps(watch, holder)
        # An amended banker regroups the bank's cards, and the frames are then compared afresh.
        if len(before) == len(now) and (
            places := seen.better_places(now, before, kept.places if kept else (), gaps)
        ):
            # The picture is written outside the write lock, which every table waits for.
            picture = store.keep(frame.round, shot.jpeg, until)
            better[holder] = seen.Sighting(places, shot.model, *picture)
    if not better and all(_alike(now, draft.glimpses.get(h, ())) for h, now in glimpses.items()):
        return watch

    with transaction(casino, Request(frame.actor)) as work:
        watch = watch_of(work, frame)
        was = watch.draft
        draft = replace(was, glimpses=was.glimpses | glimpses, sightings=was.sightings | better)
        draft = draft.of_only(watch.holders)
        store_draft(work, frame.round, draft)
    in_use = {each.picture for each in draft.sightings.values()}
    for each in was.sightings.values():
        if each.picture not in in_use:
            store.discard(frame.round, each.picture, each.kept_until)
    return watch._replace(draft=draft)


def _hands_besides(draft: Draft, holder: int) -> list[tuple[str | None, ...]]:
    """Those that were read, and those that were typed."""
    read = {at: tuple(each.card for each in view.places) for at, view in draft.sightings.items()}
    return [hand for at, hand in (*read.items(), *draft.entry.cards.items()) if at != holder]


def _without_strays(game: Game, groups: seen.Groups) -> seen.Groups:
    """Print on the felt is sometimes taken, unsurely, for a joker that the game does not have."""
    absent = {text for card, text in enumerate(CARD_TEXT) if not game.copies_of(card)}
    return tuple(
        tuple(each for each in cards if not (each.card in absent and each.doubt))
        for cards in groups
    )


def _gaps(watch: Watch, holder: int) -> seen.Groups:
    """A missing card is shown by the whole area in which it should lie."""
    outlines, sizes = outlines_of(watch.camera, holder), watch.group_sizes(holder)
    if len(sizes) == 1:
        outlines = [[corner for outline in outlines for corner in outline]]
    gaps = []
    for outline, size in zip(outlines, sizes, strict=True):
        xs, ys = zip(*outline, strict=True)
        gap = seen.Proposal(None, "missing", fmean(xs), fmean(ys), max(xs) - min(xs), 0)
        gaps.append((gap,) * size)
    return tuple(gaps)


def _alike(first: seen.Groups, second: seen.Groups) -> bool:
    def names(groups: seen.Groups) -> list[list[str | None]]:
        return [[each.card for each in cards] for cards in groups]

    return names(first) == names(second)
