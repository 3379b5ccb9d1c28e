"""Time the terminal in Chromium: from a key to its card, and from a confirmation to the payouts.

python -m benchmarks.terminal [--rounds N]
"""

import logging
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from dealer_assist.floor.events import DeckChanged
from dealer_assist.floor.unit_of_work import record_event
from tests.support.browser import LARGE, SMALL, Screen, Server, launch_chromium
from tests.support.floor import Floor
from tests.support.terminal import Terminal, cards_of, full_table

KEY_GAP_MS = 80

# From the key's own time stamp until the frame that shows its effect has been painted: a message
# posted in an animation frame is delivered after that frame's style, layout and paint.
_STOPWATCH = """() => {
  window.timings = { card: [], payouts: [] };
  window.isTimingCards = false;
  const stop = (name, start) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => timings[name].push(performance.now() - start);
    port2.postMessage(null);
  });
  const count = (selector) => document.querySelectorAll(selector).length;
  let cards, confirmed;
  addEventListener("keydown", () => { cards = count(".seat [data-card]"); }, true);
  addEventListener("keydown", (event) => {
    if (event.key === " ") confirmed = event.timeStamp;
    else if (isTimingCards && count(".seat [data-card]") > cards) stop("card", event.timeStamp);
  });
  new MutationObserver(() => {
    if (confirmed && count(".verdict")) stop("payouts", confirmed);
    if (count(".verdict")) confirmed = null;
  }).observe(document.body, { childList: true, subtree: true });
}"""


def measure(browser, folder, game, viewport, rounds):
    floor = Floor(folder)
    floor.open_table(game)
    server = Server(floor.casino)
    terminal = Terminal(Screen(browser, server, viewport=viewport)).sign_in()
    terminal.page.evaluate(_STOPWATCH)
    cards = 0
    for seed in range(rounds):
        hands = full_table(floor, seed)
        seats = [holder for holder in hands if holder]
        terminal.start_round(dict.fromkeys(seats, "10") if 0 in hands else seats)
        # Only the last seat is timed, when there is the most on the screen to draw.
        last = cards_of({seats[-1]: hands.pop(seats[-1])})
        terminal.type_hands(hands)
        terminal.wait_until_saved()
        terminal.page.evaluate("isTimingCards = true")
        terminal.type("".join(last), delay=KEY_GAP_MS)
        terminal.page.evaluate("isTimingCards = false")
        cards += len(last)
        terminal.press("Space")
        terminal.page.wait_for_function("count => timings.payouts.length === count", arg=seed + 1)
        floor.do(record_event, DeckChanged(1))
    timings = terminal.page.evaluate("timings")
    assert len(timings["card"]) == cards
    assert terminal.screen.close() == []
    server.stop()
    floor.casino.close()
    return timings


@click.command()
@click.option("--rounds", default=30, help="Full tables to deal in each case.")
def main(rounds):
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with TemporaryDirectory() as scratch, launch_chromium() as browser:
        print(f"Chromium {browser.version}, {os.cpu_count()} cores")
        for game, viewport in (("swedish-brag", SMALL), ("bragge-8", LARGE)):
            timings = measure(browser, Path(scratch, game), game, viewport, rounds)
            for name, times in timings.items():
                median, high, worst = np.percentile(times, [50, 95, 100])
                print(
                    f"{game} at {viewport['width']}x{viewport['height']}, {name}: {len(times)} "
                    f"timed, median {median:.0f} ms, 95th percentile {high:.0f}, worst {worst:.0f}"
                    f" (load {os.getloadavg()[0]:.1f})"
                )


if __name__ == "__main__":
    main()
