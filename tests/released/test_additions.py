"""What came after the second controls still opens: reports, pictures, marks and later figures."""

import json
import shutil

import pytest
from PIL import Image

from dealer_assist.vision.alignment import has_moved
from tests.released.figures import assert_figures_as_released, released_csv_files
from tests.released.fixtures import (
    ADDITIONS,
    FINDINGS,
    key_options,
    open_site,
    parse_entries,
    restore,
    sound_findings,
    stored_text,
    unpack,
)
from tests.support.evidence import run

# Entries and corrections.
RECEIPTS = {"read": (5, 0), "late": (5, 1), "disputed": (6, 1)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With its backup restored. The tests share it, so they only read."""
    folder = unpack(ADDITIONS, tmp_path_factory.mktemp("additions"))
    restore(folder)
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with open_site(folder / "restored") as site:
        yield site


@pytest.mark.parametrize("url", released_csv_files(ADDITIONS))
def test_a_list_has_its_released_figures(url, site):
    assert_figures_as_released(site, url, ADDITIONS)


@pytest.mark.parametrize(
    ("url", "recorded"),
    [
        ("/disputes/1", "The recording shows a prial"),
        ("/findings/1", "Watched the recording"),
        ("/shifts/2", "A marker was left out of the box"),
        ("/rounds/4", "Outage form 1"),
        ("/month?month=2025-03", "to look at a base again"),
    ],
)
def test_a_page_shows_what_was_recorded(url, recorded, site):
    assert recorded in site.get("regulator", url).text


def test_a_signed_report_verifies(folder):
    findings, released = sound_findings(folder, folder / "report.pdf"), FINDINGS[ADDITIONS]
    assert (findings["entries"], findings["root"]) == (released["entries"], released["root"])


@pytest.mark.parametrize("name", RECEIPTS)
def test_a_receipt_verifies(name, folder):
    findings = sound_findings(folder, folder / "receipts" / f"{name}.json")
    assert (findings["entries"], findings["corrections"]) == RECEIPTS[name]


def test_a_casino_founded_with_its_settings_and_cap_verifies(folder):
    rupiah = folder / "currencies" / "rupiah"
    assert sound_findings(rupiah, rupiah / "bundle")["entries"] == 11


def test_the_pictures_of_a_bundle_are_found_and_checked(folder, tmp_path):
    bundle = shutil.copytree(folder / "bundle", tmp_path / "bundle")
    pictures = list(bundle.glob("pictures/*/*.jpg"))
    assert len(pictures) == 2
    for picture in pictures:
        picture.write_bytes(picture.read_bytes()[:-1])
    findings = json.loads(run("verify", bundle, *key_options(folder), "--json").stdout)
    assert [fault["code"] for fault in findings["faults"]] == ["picture-changed"] * 2


def test_a_restore_brings_back_what_the_reader_was_taught(folder):
    (taught,) = (folder / "backup" / "reader").iterdir()
    assert (folder / "restored" / "reader" / taught.name).read_bytes() == taught.read_bytes()


def test_recorded_landmarks_still_tell_whether_the_camera_has_moved(folder):
    entries = parse_entries(stored_text("bundle/entries.jsonl", ADDITIONS))
    cameras = (entry["data"].get("camera", {}) for entry in entries)
    (landmarks,) = (camera["landmarks"] for camera in cameras if "landmarks" in camera)
    marked = Image.open(folder / "marked.png").convert("RGB")
    assert not has_moved(landmarks, marked)
    assert has_moved(landmarks, marked.rotate(0, translate=(40, 30)))
