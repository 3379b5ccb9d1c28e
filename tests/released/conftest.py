import pytest

from tests.released.fixtures import EDGES, open_site, unpack


@pytest.fixture
def edges(tmp_path):
    return unpack(EDGES, tmp_path / "edges")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The released live casino. A module's tests share it, so they only read."""
    with open_site(unpack(EDGES, tmp_path_factory.mktemp("edges")) / "live") as site:
        yield site
