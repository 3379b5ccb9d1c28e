"""The same kills, with the ledger in PostgreSQL."""

import pytest

from tests.faults.test_kills import test_every_acknowledged_round_survives_exactly_once

__all__ = ["test_every_acknowledged_round_survives_exactly_once"]


@pytest.fixture
def database(postgres):
    return postgres
