"""Takes the pictures in the README and the guides, in fresh demo casinos: `make screenshots`."""

import logging
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from dealer_assist.demo.cast import PASSWORD
from dealer_assist.demo.history import make_demo
from dealer_assist.floor.casino import open_casino
from tests.support.browser import SMALL, Screen, Server, launch_chromium
from tests.support.terminal import Terminal, sign_in

BETS = {1: "25", 2: "10", 3: "50", 5: "100", 6: "15", 7: "40"}
SWEDISH_BRAG = {
    0: "9s 9h 4c / Kd 8c / Qh",
    1: "Ts Th 3d / Ac 5h / Qs",
    2: "Kh Jd 6c / Tc 7s / 8d",
    3: "6s 6h 6d / 4s 4h / Jc",
    5: "Ad 7d 2d / Qc 3s / 9c",
    6: "Js Jh 2c / As 8h / Kc",
    7: "3c 4d 5s / 7c 7h / Td",
}
BRAGGE = {
    1: "Ks Kh 4d / Ac 9h 5s / 2c 7d",
    2: "9c Tc Jk / 8h 8d As / 3s 4h",
    3: "Ah Jh 6h / Qs Qd 3c / 2d 5c",
    4: "7s 7c Kd / Ad Kc Th / 4s 6d",
    5: "4c 5d 6s / Js 8s 2s / 9d Qh",
    6: "Qc Jd Ts / 3h 3d 9s / 2h 6c",
    7: "5h 5c Ac / Kh Qs 7h / 3c 8c",
    8: "Ad 9d 4d / Jc Jh 7s / 2c Td",
}


def save(terminal, name):
    terminal.wait_until_saved()
    save_page(terminal.page, name)


def save_page(page, name):
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, kmeans=1).save(Path(__file__).with_name(f"{name}.png"), optimize=True)


def at_the_terminal(browser, server):
    def deal_at(table, dealer, viewport):
        return Terminal(Screen(browser, server, viewport=viewport)).sign_in(dealer, table, PASSWORD)

    terminal = deal_at("Table 1", "dealer1", SMALL)
    terminal.start_round(BETS)
    terminal.type_hands({holder: SWEDISH_BRAG[holder] for holder in (0, 1, 2, 3)})
    terminal.type("Ad7d9s")
    save(terminal, "terminal-entry")
    terminal.press("Backspace", "Backspace", "Backspace")
    terminal.type_hands({holder: SWEDISH_BRAG[holder] for holder in (5, 6, 7)})
    terminal.confirm()
    terminal.page.set_viewport_size({"width": 1600, "height": 900})
    save(terminal, "terminal")

    terminal = deal_at("Table 6", "dealer2", SMALL)
    terminal.play(BRAGGE)
    save(terminal, "terminal-bragge")


def in_the_pit(browser, server):
    for table, dealer in (("Table 1", "dealer1"), ("Table 6", "dealer2")):
        Terminal(Screen(browser, server)).sign_in(dealer, table, PASSWORD)
    page = Screen(browser, server, viewport={"width": 1280, "height": 720}).page
    sign_in(page, "boss", PASSWORD)
    save_page(page, "floor")
    page.goto("/rounds/1")
    save_page(page, "replay")


if __name__ == "__main__":
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    for rounds, take_screenshots in ((0, at_the_terminal), (1000, in_the_pit)):
        with TemporaryDirectory() as scratch, launch_chromium() as chromium:
            make_demo(Path(scratch), rounds, 1, lambda done, total: None)
            server = Server(open_casino(Path(scratch)))
            take_screenshots(chromium, server)
            server.stop()
            server.casino.close()
