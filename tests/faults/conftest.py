import pytest

from tests.support.server import Server


@pytest.fixture
def server(floor):
    """Not yet started."""
    server = Server(floor.casino.folder)
    yield server
    if server.process:
        server.kill()
