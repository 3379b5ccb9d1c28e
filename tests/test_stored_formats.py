"""What an earlier release stored must open and verify in every later one.

data/format-1.zip is a backup and a bundle of a casino with random play of all six games and every
type of entry. It is never made again: if a test here fails, the product is at fault.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from dealer_assist.floor.actions.passwords import authenticate
from dealer_assist.floor.casino import open_casino
from dealer_assist.floor.reads.shifts import latest_shifts
from dealer_assist.reporting.shift_report import shift_report
from tests.support.evidence import run
from tests.support.floor import PASSWORD
from tests.support.pdf import pdf_text

STORED = {
    "sound": True,
    "entries": 452,
    "root": "pOQAxGlM2JpuSeZgJG2wilhS8RN5gXA/hvwmm2WDPag=",
    "rounds_settled": 96,
    "rounds_voided": 7,
    "corrections": 25,
}


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "data" / "format-1.zip", tmp_path / "stored")
    return tmp_path / "stored"


def verified(stored, *path):
    key = (stored / "key.txt").read_text().strip()
    findings = json.loads(run("verify", *path, "--key", key, "--json").stdout)
    return {name: findings[name] for name in STORED}


def test_a_bundle_of_format_1_verifies(stored):
    assert verified(stored, stored / "bundle") == STORED


def test_a_database_of_format_1_opens_whole_and_verifies(stored, tmp_path):
    assert run("restore", stored / "backup").exit_code == 0
    assert verified(stored) == STORED
    with closing(open_casino(tmp_path / "casino")) as casino:
        assert authenticate(casino, "regulator", PASSWORD).name == "Test Regulator"
        with casino.reading() as view:
            shifts = latest_shifts(view, None)
            report = shift_report(casino, view, shifts[-1], "a test", hands=True)
    assert (len(shifts), sum(shift.tally.expected_win for shift in shifts)) == (15, 47_790)
    assert "Shift report: Table 1, shift 1" in pdf_text(report)
