"""The real application under waitress, and Chromium to visit it."""

import os
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright
from waitress import create_server, wasyncore

from dealer_assist.web.app import create_app

NO_CHROMIUM = "Chromium is not on PATH; install it, or name it in DEALER_ASSIST_CHROMIUM"
# Every wait is for a condition, so this is only ever spent on a failure.
PATIENCE_MS = 60_000
PHONE = {"width": 390, "height": 844}
SMALL = {"width": 1024, "height": 768}
LARGE = {"width": 1920, "height": 1080}

# The address bar's own pages and a spare renderer cost more than most tests do. This list takes
# the place of Playwright's, so it repeats those that call out or hold back input.
_FEATURES_OFF = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PreconnectToSearch", "PaintHolding", "DestroyProfileOnBrowserClose"),
)
_SWITCHES = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    f"--disable-features={','.join(_FEATURES_OFF)}",
]


def find_chromium():
    names = (os.environ.get("DEALER_ASSIST_CHROMIUM", "chromium"), "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch_chromium(*switches):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        args = [*_SWITCHES, *switches]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=args)
        yield browser
        browser.close()


class Server:
    """Serves a casino on a free port of 127.0.0.1, and on the same port after a stop."""

    def __init__(self, casino):
        self.casino = casino
        self.port = 0
        self._waitress = None
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self._sockets = {}
        self._waitress = create_server(
            create_app(self.casino), self._sockets, host="127.0.0.1", port=self.port
        )
        self.port = self._waitress.effective_port
        self._loop = threading.Thread(target=self._waitress.run, daemon=True)
        self._loop.start()

    def stop(self):
        if self._waitress:
            self._waitress.task_dispatcher.shutdown()
            self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
            self._loop.join()
            self._waitress = None


class Screen:
    """One device, with its own cookies and storage. It notes every error that Chromium logs."""

    def __init__(self, browser, server, **options):
        self.context = browser.new_context(base_url=server.url, **{"viewport": SMALL} | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._note)
        self.context.on("weberror", lambda error: self._errors.append(str(error.error)))
        self._errors, self._allowed = [], []
        self.page = self.context.new_page()

    def _note(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")

    def allow_failed_requests(self, *causes):
        """Each cause is an HTTP status, or "net" for a request that gets no answer."""
        self._allowed += [
            "Failed to load resource: net::"
            if cause == "net"
            else f"Failed to load resource: the server responded with a status of {cause} "
            for cause in causes
        ]

    def close(self):
        """Returns the errors that were not allowed."""
        self.context.close()
        return [error for error in self._errors if not error.startswith(tuple(self._allowed))]
