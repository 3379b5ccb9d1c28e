import pytest

from tests.support.verify import assert_verifies


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture(autouse=True)
def whatever_was_recorded_verifies(request):
    floor = request.getfixturevalue("floor") if "floor" in request.fixturenames else None
    yield
    if floor:
        assert_verifies(floor.casino)


@pytest.fixture
def table(floor):
    """The floor, with a dealer at an open, house-banked Swedish Brag table."""
    floor.open_table()
    return floor
