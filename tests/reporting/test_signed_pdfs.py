import json
import os
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfWriter

from dealer_assist.audit.verify.report import ReportLabel
from dealer_assist.floor.admin.origins import replace_key
from dealer_assist.floor.requests import Request
from dealer_assist.ledger.checkpoints import parse_checkpoint
from dealer_assist.ledger.notes import Note, Signer, parse_key
from dealer_assist.ledger.signed_files import read_slot
from dealer_assist.reporting.document import Document
from dealer_assist.reporting.pades import sign_pdf
from tests.support.evidence import keys_of, play_an_evening, run
from tests.support.floor import Floor

needs_poppler = pytest.mark.skipif(not shutil.which("pdfsig"), reason="pdfsig is not installed")


def small_report(casino):
    with casino.reading() as repo:
        document = Document(casino, repo, "Small report", "Today", "a test")
        document.seal()
        return document.build()


@pytest.fixture(scope="module")
def signed(tmp_path_factory):
    """A report and its key. The casino's name is longer than a certificate's can be."""
    floor = Floor(tmp_path_factory.mktemp("signed") / "casino", name="Spielbank " + "ü" * 70)
    yield small_report(floor.casino), keys_of(floor.casino)[0]
    floor.casino.close()


@pytest.fixture
def check(tmp_path):
    """Gives the exit status and the faults' codes."""

    def verify(data, *keys, name="report.pdf"):
        (tmp_path / name).write_bytes(data)
        result = run("verify", tmp_path / name, *(f"--key={key}" for key in keys), "--json")
        faults = json.loads(result.stdout)["faults"] if result.stdout else []
        return result.exit_code, *(fault["code"] for fault in faults)

    return verify


def pdfsig(file):
    return subprocess.run(["pdfsig", file], capture_output=True, text=True).stdout


@needs_poppler
def test_every_report_is_valid_to_poppler_and_to_the_key(floor, tmp_path):
    play_an_evening(floor)
    out = tmp_path / "out.pdf"
    for report in (["shift"], ["gaming-day"], ["house-edge"], ["game-math", "--game=bragge-5"]):
        assert run("report", *report, "--out", out).exit_code == 0
        told = pdfsig(out)
        for words in ("Signature is Valid", "Total document signed", "ETSI.CAdES", "Test Casino"):
            assert words in told
        result = run("verify", out, "--key", *keys_of(floor.casino))
        assert result.exit_code == 0
        assert f"Casino       Test Casino\nMade from    {floor.size()} entries" in result.stdout
    out.write_bytes(out.read_bytes().replace(b"Dealer Assist", b"Dealer Resist"))
    told = run("verify", out, "--key", *keys_of(floor.casino)).stdout
    assert "NOT PROVED" in told
    assert "restore" not in told
    assert "Digest Mismatch" in pdfsig(out)


def test_no_byte_can_be_changed(signed):
    pdf, key = signed[0], parse_key(signed[1])
    assert read_slot(pdf).is_signed_by(key)
    # The page is sampled. What signing added is tried whole, as it holds the uncovered parts.
    added = pdf.index(b"%%EOF")
    for place in (*range(0, added, 101), *range(added, len(pdf))):
        # One flip gives another digit, and the other the same letter in another case.
        for flip in (1, 32) if pdf[place] in b"ABCDEF" else (1,):
            slot = read_slot(pdf[:place] + bytes([pdf[place] ^ flip]) + pdf[place + 1 :])
            assert not (slot and slot.is_signed_by(key)), place


def saved_again(pdf, **options):
    writer, output = PdfWriter(BytesIO(pdf), **options), BytesIO()
    writer.add_metadata({"/Subject": "Win 11,089"})
    writer.write(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda pdf: pdf + b"\n", id="a line feed after it"),
        pytest.param(lambda pdf: b" " + pdf, id="a space before it"),
        pytest.param(lambda pdf: b"{" + pdf[1:], id="its first byte"),
        pytest.param(lambda pdf: pdf[:-1], id="cut by a byte"),
        pytest.param(lambda pdf: pdf[:3], id="cut to nearly nothing"),
        pytest.param(lambda pdf: pdf + pdf, id="twice"),
        pytest.param(lambda pdf: pdf.replace(b"0" * 200 + b">", b"0" * 199 + b"1>"), id="padding"),
        pytest.param(lambda pdf: pdf[: pdf.index(b"%%EOF") + 6], id="the signature taken off"),
        pytest.param(lambda pdf: saved_again(pdf, incremental=True), id="an incremental update"),
        pytest.param(saved_again, id="saved again"),
    ],
)
def test_a_changed_report_is_a_fault(signed, check, change):
    pdf, key = signed
    assert check(change(pdf), key) in ((1, "changed"), (1, "unsigned"))


def test_a_report_is_known_under_any_name(signed, check):
    pdf, key = signed
    assert check(pdf, key, name="download (1)") == (0,)
    assert check(b"x" + pdf[1:], key, name="download (1)") == (1, "changed")


def test_another_key_cannot_sign_it_again(signed, check):
    pdf, key = signed
    label = ReportLabel(**json.loads(read_slot(pdf).label))
    forger = Signer(parse_key(key).name)
    forged = sign_pdf(pdf[: pdf.index(b"%%EOF") + 6], forger, label)
    assert check(forged, forger.key) == (0,)
    assert check(forged, key) == (1, "foreign-key")
    ids = (each.id.hex().upper().encode() for each in (forger.key, parse_key(key)))
    assert check(forged.replace(*ids), key) == (1, "changed")


def test_a_replaced_key_still_verifies_its_reports(floor, check):
    before = small_report(floor.casino)
    replace_key(floor.casino, Request("admin"), "the yearly change")
    after, (old, new) = small_report(floor.casino), keys_of(floor.casino)
    assert check(before, old) == check(before, old, new) == check(after, old, new) == (0,)
    assert check(before, new) == check(after, old) == (1, "foreign-key")


def test_a_report_made_without_the_key_is_not_passed(floor, check):
    next(floor.casino.folder.glob("signing-*.key")).unlink()
    assert check(small_report(floor.casino), *keys_of(floor.casino)) == (1, "unsigned")


def test_a_signature_of_a_report_and_of_a_checkpoint_cannot_change_places(signed):
    slot, key = read_slot(signed[0]), parse_key(signed[1])
    note = Note(f"Report of {key.name}\n{slot.digest}\n", ((key.name, slot.signature),))
    assert key.signed(note)
    with pytest.raises(ValueError, match="not an origin, a size and a root"):
        parse_checkpoint(str(note))
    checkpoint = parse_checkpoint(json.loads(slot.label)["checkpoint"])
    assert not slot._replace(signature=checkpoint.note.signatures[0][1]).is_signed_by(key)


def test_trouble_on_the_checkers_side_gives_no_verdict(signed, check, monkeypatch):
    pdf, key = signed
    assert check(pdf) == check(pdf, key[:-2]) == (2,)

    def fail(_):
        raise MemoryError

    monkeypatch.setattr(Path, "read_bytes", fail)
    assert check(pdf, key) == (2,)


def test_only_signing_imports_pyhanko_and_it_needs_no_time_zone(floor, tmp_path):
    script = (
        "import sys, dealer_assist.cli.verify, dealer_assist.cli.report, dealer_assist.web.app\n"
        "assert 'pyhanko' not in sys.modules\n"
        "dealer_assist.cli.main(['report', 'gaming-day', '--out', sys.argv[1]])"
    )
    out, env = tmp_path / "day.pdf", os.environ | {"TZ": "CET-1CEST"}
    done = subprocess.run([sys.executable, "-c", script, out], env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert read_slot(out.read_bytes()).is_signed_by(parse_key(keys_of(floor.casino)[0]))
