from msgspec.structs import replace

from dealer_assist.audit.verify.live import verify_casino
from dealer_assist.floor import events as ev
from dealer_assist.floor import unit_of_work
from dealer_assist.floor.unit_of_work import record_event
from tests.support.months import BASES, DEPARTURES, close, explain, month_of, play_march, set_bases

MARCH = "2026-03"


def test_the_verifier_names_each_close_whose_figures_are_not_the_shifts(floor, monkeypatch):
    play_march(floor)
    set_bases(floor, BASES)
    explain(floor, MARCH, *DEPARTURES)
    _, true, _ = month_of(floor, MARCH)
    first, *rest = true.lines
    skimmed = replace(first, figures=replace(first.figures, win=29_999))
    forgeries = (
        replace(true, lines=(skimmed, *rest)),
        replace(true, lines=(replace(first, base=100), *rest)),
        replace(true, year_to_date=()),
        replace(true, shifts=(1, 2)),
        replace(true, threshold=500),
        replace(true, countersigns=()),
    )
    written = []
    for forged in forgeries:
        with monkeypatch.context() as patch:
            patch.setattr(unit_of_work, "admit", lambda *_: False)
            written.append(floor.do(record_event, forged, "manager").index)
        floor.do(record_event, ev.MonthReopened(MARCH, "again"), "manager")
    close(floor, MARCH)
    floor.casino.signer.sign_latest()
    (fault,) = verify_casino(floor.casino.folder).faults
    assert [fault.entry, *fault.also_at] == written
