import pytest

from tests.support.browser import NO_CHROMIUM, Screen, Server, find_chromium, launch_chromium
from tests.support.fake_camera import FakeCamera
from tests.support.terminal import Terminal


@pytest.fixture(scope="session")
def fake_camera(tmp_path_factory):
    return FakeCamera(tmp_path_factory.mktemp("camera"))


@pytest.fixture(scope="session")
def chromium(fake_camera):
    if not find_chromium():
        pytest.skip(NO_CHROMIUM)
    with launch_chromium(*fake_camera.switches) as browser:
        yield browser


@pytest.fixture
def server(floor):
    server = Server(floor.casino)
    yield server
    server.stop()


@pytest.fixture
def new_screen(chromium, server):
    """Opens a device with Playwright's context options. An undeclared console error fails."""
    screens = []

    def open_screen(**options):
        screens.append(Screen(chromium, server, **options))
        return screens[-1]

    yield open_screen
    assert [error for screen in screens for error in screen.close()] == []


@pytest.fixture
def new_terminal(new_screen):
    """A terminal with a keyboard and a touch screen, and nobody signed in."""
    return lambda **options: Terminal(new_screen(has_touch=True, **options))


@pytest.fixture
def deal(floor, new_terminal):
    """`deal(game, **settings)` opens a table and returns its signed-in terminal."""

    def open_table(game="swedish-brag", **settings):
        floor.open_table(game, **settings)
        return new_terminal().sign_in()

    return open_table
