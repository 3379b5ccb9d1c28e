"""A harmless change to the source leaves stored casinos sound.

Each test edits a copy of the package, and runs checks on a fixture with that copy.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from dealer_assist.floor.event_rules import CONTROLS
from tests.released.fixtures import EDGES, command, settle_open_round, unpack

ROOT = Path(__file__).parents[2]
MAPPED = {"config": "config", "migrations": "migrations", "game_math": "reports/game-math"}
NEXT_CONTROLS = ("floor/event_rules.py", f"CONTROLS = {CONTROLS}", f"CONTROLS = {CONTROLS + 1}")
EVERYTHING_IS_SOUND = """
    sound_findings(folder, folder / "bundle")
    sound_findings(folder, "--data", folder / "live")
    sound_findings(folder, "--data", restore(folder))
    for receipt in receipts:
        sound_findings(folder, receipt)
"""
POST = """
    def post(site, route, **fields):
        moment = site.get("dealer", "/api/tables/1").json["moment"]
        body = {"request_id": f"a-new-{route}", "moment": moment, **fields}
        answer = site.post("dealer", f"/api/tables/1/{route}", json=body).json
        return answer["error"]["code"] if "error" in answer else "recorded"
"""


@pytest.fixture(scope="module")
def opened_today(tmp_path_factory):
    """The fixture, after today's code has dealt on in it and made its backup anew."""
    folder = unpack(EDGES, tmp_path_factory.mktemp("today"))
    settle_open_round(folder)
    shutil.rmtree(folder / "backup")
    command("backup", folder / "backup", "--data", folder / "live")
    return folder


@pytest.fixture
def after(opened_today, tmp_path):
    def run(edits, *scripts):
        package = tmp_path / "source" / "dealer_assist"
        shutil.copytree(ROOT / "dealer_assist", package)
        for name, source in MAPPED.items():
            (package / name).symlink_to(ROOT / source)
        for pattern, old, new in edits:
            files = [file for file in package.glob(pattern) if old in file.read_text()]
            assert files, f"{pattern} no longer holds {old!r}"
            for file in files:
                file.write_text(file.read_text().replace(old, new))
        start = f"""
            import dealer_assist
            assert dealer_assist.__file__.startswith({str(package)!r})
            from tests.released.fixtures import *
            folder = Path({str(shutil.copytree(opened_today, tmp_path / "stored"))!r})
            receipts = list((folder / "receipts").glob("*.json"))
            assert receipts
        """
        return subprocess.run(
            [sys.executable, "-P", "-c", "\n".join(map(dedent, (start, *scripts)))],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (package.parent, ROOT)))},
            capture_output=True,
            text=True,
        )

    return run


def passes(process):
    assert process.returncode == 0, process.stderr[-3000:]


@pytest.mark.slow
def test_a_new_option_of_a_game(after):
    field = "    house_way: HouseWay = ()\n"
    edit = ("rules/families/banked.py", field, f'{field}    side_bet: str = "none"\n')
    passes(after([edit], EVERYTHING_IS_SOUND))


@pytest.mark.slow
def test_an_approval_added_to_one_event_and_dropped_from_another(after):
    deck_change = "class DeckChange(TableEventRules[ev.DeckChanged]):\n"
    approval = (
        "    def approval(self):\n"
        f"        return 'a new deck' if self.controls > {CONTROLS} else None\n"
    )
    burn = "if self.event.card else None"
    edits = [
        NEXT_CONTROLS,
        ("floor/tables/shoe_rules.py", deck_change, deck_change + approval),
        (
            "floor/tables/shoe_rules.py",
            burn,
            f"if self.event.card and self.controls <= {CONTROLS} else None",
        ),
    ]
    new_entries = """
        with open_site(folder / "live") as site:
            assert post(site, "deck-change") == "approval-needed"
            assert post(site, "bets", bets={"1": "10"}) == "recorded"
            assert post(site, "burn", card="As") == "recorded"
    """
    passes(after(edits, POST, new_entries, EVERYTHING_IS_SOUND))


@pytest.mark.slow
def test_the_houses_cards_laid_out_in_another_order(after):
    edits = [
        ("rules/setting.py", "index(rank_of(card))))", "index(rank_of(card)), reverse=True))"),
        # This also picks another of the settings that are equally strong.
        ("rules/setting.py", "sorted(cards, reverse=True)", "sorted(cards)"),
    ]
    passes(after(edits, EVERYTHING_IS_SOUND))


@pytest.mark.slow
def test_a_new_figure_in_the_tally(after):
    edit = (
        "floor/tables/state.py",
        "    not_paid: int = 0\n",
        "    not_paid: int = 0\n    tips: int = 0\n",
    )
    passes(after([edit], EVERYTHING_IS_SOUND))


@pytest.mark.slow
def test_a_kind_of_exception_reworded(after):
    edit = ("floor/corrections/rules.py", '"Chip adjustment"', '"Chips moved by hand"')
    released_link = """
        with open_site(folder / "live") as site:
            link = "/exceptions?kind=Chip+adjustment&first_day=2000-01-01&last_day=2200-01-01"
            assert "Chips moved by hand," in site.get("boss", f"{link}&format=csv").text
    """
    passes(after([edit], EVERYTHING_IS_SOUND, released_link))


@pytest.mark.slow
def test_commands_and_events_renamed_and_given_new_fields(after):
    edits = [
        ("**/*.py", "LockBets", "PlaceBets"),
        ("**/*.py", "SeatTaken", "PlayerSeated"),
        (
            "floor/rounds/commands.py",
            "    cover: int = 0\n",
            "    cover: int = 0\n    tip: int = 0\n",
        ),
        (
            "floor/rounds/card_entry.py",
            "    confirmed_fouls: Seats = ()\n",
            "    confirmed_fouls: Seats = ()\n    mucked: Seats = ()\n",
        ),
    ]
    passes(after(edits, "resend_requests(folder); resend_changed_requests(folder)"))


@pytest.mark.slow
def test_the_last_sentence_of_a_receipt_reworded(after):
    edit = ("floor/rounds/receipts.py", "cannot rule out a later correction", "may be outdated")
    passes(after([edit], EVERYTHING_IS_SOUND))


NEW_EVENT = (
    "floor/events/tables.py",
    "class DeckChanged(",
    'class TrayLocked(TableEvent, frozen=True):\n    TYPE = "tray-locked"\n\n\nclass DeckChanged(',
)


def test_an_event_with_no_rules_fails_at_import(after):
    assert "no rules are registered for tray-locked" in after([NEW_EVENT]).stderr


def test_an_event_with_no_check_fails_at_import(after):
    rules = "@register\nclass TrayLock(TableEventRules[ev.TrayLocked]):\n    pass\n\n\n"
    edit = (
        "floor/tables/shoe_rules.py",
        "@register\nclass Burn(",
        f"{rules}@register\nclass Burn(",
    )
    assert "tray-locked need `authors` and a `check`" in after([NEW_EVENT, edit]).stderr


def test_the_new_event_of_the_contributing_guide(after):
    guide = (ROOT / "docs" / "contributing.md").read_text()
    event, rules, _ = re.findall(r"```python\n(.*?)```", guide, re.S)
    edits = [
        ("floor/events/tables.py", "class DeckChanged(", f"{event}\n\nclass DeckChanged("),
        (
            "floor/tables/rules.py",
            "@register\nclass Leaving(",
            f"{rules}\n\n@register\nclass Leaving(",
        ),
    ]
    record = """
        from dealer_assist.floor.events import CardsInspected
        from dealer_assist.floor.requests import Request
        from dealer_assist.floor.unit_of_work import record_event
        with closing(open_casino(folder / "live")) as casino:
            record_event(casino, Request("dealer", approver="boss"), CardsInspected(1, "bent"))
        with open_site(folder / "live") as site:
            listed = site.get("boss", "/exceptions?last_day=2200-01-01&first_day=2000-01-01").text
            assert "the cards were inspected; bent" in listed
    """
    passes(after(edits, record, EVERYTHING_IS_SOUND))
