"""One table reads 4K frames without a pause, while another deals."""

import shutil
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import msgspec
import numpy as np

from benchmarks.clients import GAME, SEATS, Dealer, casino_server
from benchmarks.full_floor import open_tables
from dealer_assist.demo import cast
from dealer_assist.floor import events as ev
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.requests import Request
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.vision.drawn_table import DrawnTable

SIZE_4K = (3840, 2160)
DEALS, ROUNDS = 10, 200


def camera(casinos):
    drawn = DrawnTable(GAME, len(SEATS))
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(casinos.folder(casinos.small), Path(scratch, "casino"))
        staff = open_tables(folder, 2)
        marks = msgspec.convert(drawn.marks(ev.WHOLE) | {"mode": "overhead"}, ev.Camera)
        with closing(open_casino(folder)) as casino:
            record_event(casino, Request(cast.BOSS.username), ev.CameraSet(min(staff), marks))
        with casino_server(folder) as port, ThreadPoolExecutor(1) as pool:
            reading, typing = (Dealer(port, table).sign_in(name) for table, name in staff.items())
            deals = [_deal(drawn, reading.shuffle()) for _ in range(DEALS)]
            _read_round(reading, *deals[0])
            alone = [took for deal in deals for took in _read_round(reading, *deal)]
            quiet, stopped = _type_rounds(typing), Event()
            beside = pool.submit(_read_until, stopped, reading, deals)
            try:
                busy = _type_rounds(typing)
            finally:
                stopped.set()
            beside = beside.result()
    for words, times in (("alone", alone), ("beside the other table", beside)):
        yield (
            f"{len(times)} frames {words}: median {np.median(times):.0f} ms,"
            f" worst {max(times):.0f} (target: 1,000)"
        )
    for share in (50, 99):
        without, during = np.percentile(quiet, share), np.percentile(busy, share)
        yield (
            f"the other table, percentile {share}: {without:.1f} ms, and {during:.1f} ms"
            f" during frames, {during / without:.1f}x (target: 3x)"
        )


def _deal(drawn, hands):
    cards = {holder: [CARD_TEXT.index(text) for text in hand] for holder, hand in hands.items()}
    jpeg = BytesIO()
    drawn.picture(cards).resize(SIZE_4K).save(jpeg, "JPEG", quality=90)
    return hands, b64encode(jpeg.getvalue()).decode()


def _read_until(stopped, dealer, deals):
    times = []
    while not stopped.is_set():
        times += _read_round(dealer, *deals[len(times) // 2 % DEALS])
    return times


def _read_round(dealer, hands, picture):
    """Returns the times of its two frames. The second keeps the pictures."""
    dealer.look()
    dealer.lock_bets()
    dealer.save_draft(0, {})
    times = []
    for _ in range(2):
        answer = dealer.send_frame(list(hands), picture)
        times.append(dealer.took)
    if len(answer["hands"]) != len(hands):
        raise SystemExit(f"the frame was not read: {answer}")
    dealer.settle(hands)
    return times


def _type_rounds(dealer):
    times = []
    for _ in range(ROUNDS):
        hands = dealer.shuffle()
        for request, *arguments in (
            [dealer.look],
            [dealer.lock_bets],
            [dealer.save_draft, 1, hands],
            [dealer.settle, hands],
        ):
            request(*arguments)
            times.append(dealer.took)
    return times
