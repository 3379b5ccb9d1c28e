import pytest


@pytest.fixture
def database(either_database):
    return either_database
