import pytest


@pytest.fixture
def database(either_database):
    return either_database


@pytest.fixture
def place(tmp_path, database):
    return database.server if database else tmp_path / "ledger"
