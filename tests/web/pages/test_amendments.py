"""Amendments and absent signers, through their pages and into the reports."""

import pytest

from dealer_assist.floor import events as ev
from dealer_assist.floor.unit_of_work import record_event
from tests.support.client import signed_by, spreadsheet
from tests.support.floor import FLOAT
from tests.support.pdf import pdf_pages

MARKUP = "=Zoë S&P <b>"
DEALER = signed_by(dealer="dealer")


@pytest.fixture
def short(floor):
    """Signed off £200 short, with a fill of that amount."""
    floor.open_table()
    floor.slip("fill", 20_000)
    floor.finish_shift(explanation="cause unknown")
    return floor


def test_the_page_the_pdf_and_the_csv_show_both_versions(short, visit):
    boss = visit("boss")
    form = boss.open_form("/shifts/1/amend/closer")
    assert 'name="count_100" value="10000"' in form.html
    page = form.send(count_100="10200", reason=MARKUP, **DEALER)
    assert "Shift 1 was amended and is awaiting sign-off" in boss.read("/floor")
    assert "Version 1 was signed off with a variance of -£200.00" in page.text
    page = boss.open_form("/shifts/1/sign-off").send()

    first, *rest = pdf_pages(boss.get("/shifts/1/report.pdf").data)
    assert "Version 1 was signed off with a variance of -£200.00" in first
    for text in (page.text, " ".join(rest)):
        assert "1 £10,000.00 £200.00 £0.00 £10,000.00 £0.00 -£200.00 -£200.00 Test Boss" in text
        assert "2 £10,000.00 £200.00 £0.00 £10,200.00 £0.00 £0.00 £0.00 Test Boss" in text
        assert f"£10,000.00 → £10,200.00; {MARKUP}; signed with Test Dealer" in text
        assert "cause unknown" in text
        assert "Closer amended 6 Mar 2026 19:00 GMT Test Boss Test Dealer" in text
    versions = spreadsheet(boss.get("/shifts/1/versions.csv"))
    assert [row["Variance"] for row in versions] == ["-200.00", "0.00"]
    assert "signed off, amended" in boss.read("/shifts")


def test_an_amendment_of_an_old_shift_is_among_todays_exceptions(short, visit):
    short.clock.advance(days=30)
    short.amend("closer", FLOAT + 20_000)
    assert "the variance was signed off at -£200.00" in visit("boss").read("/exceptions")


def test_the_floor_calls_when_an_amended_closer_no_longer_fits_the_next_opener(short, visit):
    short.open_shift()
    short.amend("closer", FLOAT + 20_000)
    boss = visit("boss")
    assert "opener of shift 2 differs from the last closer by -£200.00" in boss.read("/floor")
    assert "differs from the last closer, £10,200.00, by -£200.00" in boss.read("/shifts/2")


def test_a_slip_of_a_signed_shift_is_voided_from_its_page(short, visit):
    boss = visit("boss")
    assert "/shifts/1/amend/fill/1" in boss.get("/slips/1").text
    form, signers = boss.open_form("/shifts/1/amend/fill/1"), DEALER | signed_by(cage="cage")
    page = form.send(void="yes", count_100="200", reason="never came", **signers)
    assert "Fill slip 1 (VOID)" in page.text
    assert short.shift().variance == 0
    assert 'name="count_100" value="200"' in boss.get("/shifts/1/amend/fill/1").text


def test_a_string_of_amendments_cannot_bury_a_signed_variance(floor, visit):
    floor.open_table()
    floor.finish_shift()
    floor.amend("closer", FLOAT - 500)
    floor.sign_off()
    floor.amend("closer", 0)
    floor.amend("closer", FLOAT)
    page = visit("boss").read("/shifts/1")
    assert "this is version 4. Version 2 was signed off with a variance of -£5.00" in page


def test_the_cage_recounts_a_signed_drop_and_never_sees_what_is_expected(short, visit):
    clerk = visit("cage2")
    for path in ("/cage", "/shifts/1/drop"):
        assert "/shifts/1/amend/drop" in clerk.get(path).text
    form = clerk.open_form("/shifts/1/amend/drop")
    assert "£200.00" not in form.text
    assert "is now £200.00" in form.send(loose="200", reason="stuck in the box").text
    assert (short.shift().stage, short.shift().variance) == ("awaiting sign-off", 0)
    assert clerk.get("/shifts/1/amend/closer").status_code == 403
    assert visit("boss").get("/shifts/1/amend/drop").status_code == 403


def test_both_explanations_stay_on_the_page(short, visit):
    form = visit("boss").open_form("/shifts/1/amend/explanation")
    page = form.send(explanation=MARKUP, reason="the tape shows it")
    assert "version 1: cause unknown" in page.text
    assert f"version 2: {MARKUP}" in page.text


def test_a_misspelt_name_is_amended_with_a_pit_bosss_approval(floor, visit):
    floor.set(sign_on_own_screens=False)
    floor.open_table()
    floor.lock({1: 100})
    form = visit("admin").open_form("/staff/person/dealer")
    typed = {"change": "name", "name": MARKUP, "reason": "misspelt"}
    assert "A pit boss must approve a new name" in form.send(**typed).text
    assert f"{MARKUP} dealer dealer" in form.send(**typed, **signed_by(approver="boss")).text
    assert f"Test Dealer → {MARKUP}; misspelt" in visit("boss").read("/exceptions")


def test_a_pit_boss_alone_closes_a_table_and_each_signature_is_listed_until_given(floor, visit):
    floor.open_table()
    floor.slip("fill", 5000, signers=("cage",))
    floor.lock({1: 500})
    floor.do(record_event, ev.TableLeft(1))
    boss = visit("boss")
    assert "/rounds/1/void" in boss.get("/shifts/1/close").text
    assert "Say why" in boss.open_form("/rounds/1/void").send().text
    boss.open_form("/rounds/1/void").send(absent=MARKUP)
    boss.open_form("/slips/1/void").send(reason="never came", absent="cage shut")
    boss.open_form("/shifts/1/close").send(count_100="10000", absent="ill")
    floor.count_drop(0)
    assert "signed off, signature owed" in boss.open_form("/shifts/1/sign-off").send().text
    assert "Signatures still owed: 3" in pdf_pages(boss.get("/shifts/1/report.pdf").data)[0]

    floor.clock.advance(days=30)
    boss, cage = visit("boss"), visit("cage")
    owed = spreadsheet(boss.get("/exceptions?csv=owed"))
    assert [row["Why"] for row in owed] == [f"'{MARKUP}", "cage shut", "ill"]
    assert "The cage has yet to sign the void of fill 1" in boss.read("/floor")
    round_, slip, closer = (f"/signatures/{each.recorded.entry}" for each in floor.shift().owed)
    assert slip in cage.get("/cage").text
    assert cage.get(closer).status_code == 403
    cage.open_form(slip).send(**signed_by(signer="cage"))
    for path in (round_, closer):
        boss.open_form(path).send(**signed_by(signer="dealer"))
    assert floor.shift().stage == "signed off"
    assert "still owed" not in boss.read("/exceptions") + boss.read("/shifts/1")
    assert "yet to sign" not in boss.read("/floor")


def test_a_slip_and_a_drop_go_on_with_one_clerk_and_no_dealer(floor, visit):
    floor.open_table(dealer=None)
    floor.slip("fill", 5000, signers=("cage",))
    assert "signature owed" in visit("boss").open_form("/slips/1").send(absent="on a break").text
    floor.close_shift(tray=FLOAT + 5000)
    refused = visit("cage").open_form("/shifts/1/drop").send(loose="0")
    assert (refused.status, "say why and go on" in refused.text) == (403, True)
    refused.send(loose="0", absent="alone tonight")
    assert [each.signer for each in floor.shift().owed] == ["the dealer", "a second clerk"]


def test_a_variance_moved_between_two_signed_shifts_shows_on_both(short, visit):
    short.open_shift()
    short.finish_shift()
    short.amend("closer", FLOAT + 20_000)
    boss, gap = visit("boss"), "The next opener, £10,000.00, differs from the closer by -£200.00"
    form = boss.open_form("/shifts/1/sign-off")
    assert gap in form.text
    assert gap in form.send().text
    statuses = [row["Status"] for row in spreadsheet(boss.get("/gaming-day?csv=shifts"))]
    assert statuses == ["signed off, amended", "signed off, opener differs"]


def test_an_amendment_before_the_drop_marks_the_shift_and_the_slip(floor, visit):
    floor.open_table()
    floor.amend("fill", 4000, slip=floor.slip("fill", 5000))
    floor.finish_shift(tray=FLOAT + 4000)
    boss = visit("boss")
    assert "Amended before the drop was counted" in boss.read("/shifts/1")
    assert "signed off, amended" in boss.read("/shifts")
    assert "complete, amended" in boss.read("/slips")


def test_a_slip_that_counts_unsigned_is_not_voided_by_a_pit_boss_alone(floor, visit):
    floor.set(sign_on_own_screens=False)
    floor.open_table()
    floor.slip("fill", 5000, signers=())
    boss = visit("boss")
    boss.open_form("/slips/1").send(absent="nobody near")
    refused = boss.open_form("/slips/1/void").send(reason="never came")
    assert "The cage and the dealer must sign" in refused.text
    refused.send(reason="never came", **DEALER, **signed_by(cage="cage"))
    assert "never came; signed with Test Cage and Test Dealer" in boss.read("/shifts/1")


def test_a_late_signer_who_disagrees_is_heard(short, visit):
    entry = short.amend("closer", FLOAT + 20_000, dealer=None, absent="ill " * 499 + "ill")
    short.sign_off()
    short.clock.advance(days=30)
    boss, note = visit("boss"), "it was short " * 153
    form = boss.open_form(f"/signatures/{entry.index}")
    assert (
        "Test Dealer notes: it was short" in form.send(note=note, **signed_by(signer="dealer")).text
    )
    assert "it was short" in boss.read("/exceptions")
    first, *rest = pdf_pages(boss.get("/shifts/1/report.pdf").data)
    assert "Signed late with a note, which may disagree: 1" in first
    assert "the signer notes: it was short" in " ".join(rest)


def test_the_signatures_keep_whoever_signed_a_replaced_count(short, visit):
    short.amend("drop", 20_000, actor="cage", absent="alone")
    short.sign_late(short.amend("opener", FLOAT + 100, dealer=None, absent="ill"), "dealer2")
    rows = spreadsheet(visit("boss").get("/shifts/1/signatures.csv"))
    assert [(row["Step"], row["Signed by"], row["With dealer"]) for row in rows[2:]] == [
        ("Drop", "Test Cage2", ""),
        ("Sign-off", "Test Boss", ""),
        ("Drop amended", "Test Cage", ""),
        ("Opener amended", "Test Boss", "Test Dealer2, later"),
    ]


def test_two_pit_bosses_do_not_order_the_same_fill_unawares(floor, visit):
    floor.open_table()
    first, second = (visit(boss).open_form("/shifts/1/fill") for boss in ("boss", "boss2"))
    first.send(count_100="400")
    again = second.send(count_100="400")
    assert "The shift already has fill 1 (£400.00, unsigned)" in again.text
    assert len(floor.shift().slips) == 1
    again.send(count_100="400")
    assert len(floor.shift().slips) == 2
