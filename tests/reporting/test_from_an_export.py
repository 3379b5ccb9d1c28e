import re
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from dealer_assist.audit.exported import open_export
from dealer_assist.audit.verify.bundle import verify_bundle
from dealer_assist.audit.verify.findings import no_progress
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.catalog import load_games
from dealer_assist.floor import events as ev
from dealer_assist.floor.registry import describe
from dealer_assist.odds.published import figure_path, figures_for
from tests.released import fixtures
from tests.support.evidence import Bundle, blamed, keys_of, play_an_evening, reopen, run
from tests.support.floor import BANK, WINNER, refused
from tests.support.pdf import pdf_text
from tests.support.verify import assert_verifies

REPORTS = ("shift", "gaming-day", "month", "house-edge")


def change_settings(floor, text):
    (floor.casino.folder / "casino.toml").write_text(text)
    reopen(floor)


def made(tmp_path, *arguments):
    result = run("report", *arguments, "--out", tmp_path / "out.pdf")
    assert result.exit_code == 0, result.output
    return pdf_text((tmp_path / "out.pdf").read_bytes())


def figures(text):
    """All but what says who made the PDF, and where its pages break."""
    for words in (
        r"A copy, which .*? earlier checkpoints?\. ",
        r"COPY · made from a verified export ?",
        r" To prove this file: .*? KEY",
        r"Made [^·]*? by the command line",
    ):
        text = re.sub(words, "", text)
    return text.strip()


def export(floor, folder):
    assert run("export", folder).exit_code == 0
    return ["--bundle", folder, *(f"--key={key}" for key in keys_of(floor.casino))]


def test_an_export_gives_the_casinos_own_figures_under_its_own_settings(floor, tmp_path):
    play_an_evening(floor)
    # Nothing is dealt after this change, so the export itself must record it.
    change_settings(floor, "day_starts_hour = 20\nlarge_win = 7.5\nchips = [0.1, 5]")
    options = export(floor, tmp_path / "march")
    originals = [made(tmp_path, report) for report in REPORTS]
    assert "Large win" in originals[0]
    assert "20:00" in originals[1]
    floor.casino.folder.rename(tmp_path / "gone")
    for report, original in zip(REPORTS, originals, strict=True):
        copy = made(tmp_path, report, *options)
        assert figures(copy) == figures(original)
        assert f"the export in the folder march: {floor.size()} entries" in copy
        assert "assumed" not in copy
    assert not floor.casino.folder.exists()
    assert run("verify", tmp_path / "out.pdf", options[-1]).exit_code == 1
    (tmp_path / "gone").rename(floor.casino.folder)


def test_an_older_export_says_what_was_assumed(tmp_path):
    folder = fixtures.unpack(fixtures.PLAIN, tmp_path / "old")
    copy = made(tmp_path, "shift", "--bundle", folder / "bundle", *fixtures.key_options(folder))
    assert "these were assumed: start of the gaming day 06:00" in copy


def test_an_export_with_a_fault_makes_no_report(floor, tmp_path):
    play_an_evening(floor)
    options, out = export(floor, tmp_path / "bundle"), tmp_path / "out.pdf"
    trust = read_trust(keys_of(floor.casino), ())
    verified = verify_bundle(tmp_path / "bundle", trust)
    entries = tmp_path / "bundle" / "entries.jsonl"
    entries.write_bytes(entries.read_bytes().replace(b"short pay", b"short day"))
    result = run("report", "shift", *options, "--out", out)
    assert (result.exit_code, out.exists()) == (1, False)
    assert "NOT SOUND" in result.stdout
    with (
        refused("bad-file", "changed while it was read"),
        open_export(tmp_path / "bundle", trust, verified, no_progress),
    ):
        pass


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--bundle", "."], "give the casino's verifier key"),
        (["--key", "a"], "go with --bundle"),
        (["--bundle", ".", "--data", "."], "not both"),
        (["--bundle", __file__], "unpack it"),
    ],
)
def test_options_that_do_not_go_together(tmp_path, options, message):
    result = run("report", "shift", *options, "--out", tmp_path / "out.pdf")
    assert result.exit_code == 2
    assert message in result.stderr


def test_the_edge_of_a_casinos_own_rules_travels_signed(floor, tmp_path):
    data, shipped = floor.casino.folder, load_games()["swedish-brag"]
    (data / "games").mkdir()
    file = Path(shutil.copy("config/games/swedish-brag.toml", data / "games"))
    file.write_text(file.read_text().replace(shipped.title, "House Brag"))
    own = load_games(data)["swedish-brag"]
    floor.open_table()
    floor.play({0: BANK, 1: WINNER})
    copy = made(tmp_path, "house-edge", *export(floor, tmp_path / "too-soon"))
    assert "the casino must compute it and export again" in copy
    assert "--banker house-way --save" in copy
    for figure in figures_for(shipped).values():
        path = figure_path(figure := replace(figure, digest=own.digest), data)
        path.parent.mkdir(exist_ok=True)
        path.write_text(figure.to_json())
    options = export(floor, tmp_path / "bundle")
    copy, note = made(tmp_path, "house-edge", *options), tmp_path / "bundle" / "game-math.note"
    assert "own rules for swedish-brag is as the casino computed it" in copy
    assert "is missing" not in copy
    note.write_bytes(note.read_bytes().replace(b'"greedy"', b'"house-way"', 1))
    result = run("report", "house-edge", *options, "--out", tmp_path / "out.pdf")
    assert result.exit_code == 2
    assert "is not as it was signed" in result.stderr


def test_a_change_of_settings_is_recorded_once_and_verified(floor, tmp_path):
    size = floor.size()
    file = (floor.casino.folder / "casino.toml").read_text()
    change_settings(floor, file.replace("win = 1000", "win = 250").replace("s = 15", "s = 5"))
    floor.open_table()
    with floor.casino.reading() as repo:
        words = describe(repo, repo.entry(ev.SettingsChanged, size))
    assert words == "large win: £1,000.00 → £250.00; changed in casino.toml"
    assert_verifies(floor.casino)
    for number, (path, value, code) in enumerate(
        [("was.large_win", 1, "conflict"), ("now.day_starts_hour", 24, "bad-setting")]
    ):
        bundle = Bundle(floor.casino, tmp_path / str(number))
        assert sum(b'"settings-changed"' in line for line in bundle.lines) == 1
        bundle.change(size, f"data.{path}", value)
        bundle.sign()
        assert blamed(bundle.verify()) == [(code, size)]
