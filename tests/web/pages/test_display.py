"""The player display and the player's receipt: what they are sent, and what they never are."""

import json
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from dealer_assist.audit.verify.report import verify_report
from dealer_assist.audit.verify.signatures import read_trust
from dealer_assist.catalog import load_games
from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.receipts import make_receipt
from dealer_assist.floor.tables.displays import new_code
from dealer_assist.floor.tables.posted_rules import posted_rules
from dealer_assist.floor.unit_of_work import record_event
from dealer_assist.ledger.merkle import leaf_hash
from dealer_assist.rules.cards import parse_cards
from tests.support.client import visible_text
from tests.support.floor import BANK, LOSER, SPLIT_POT, WINNER, card_entry, refused
from tests.support.pdf import pdf_pages, pdf_text
from tests.support.terminal import full_table
from tests.support.verify import assert_verifies

LIVE = "/display/live"
ANY_CARD = re.compile(r"[♠♥♦♣]|\b[2-9TJQKA][cdhs]\b")


def code_on(screen):
    return re.search(r'class="code">(.*?)<', screen.get(LIVE).text)[1]


def paired(visit, user=None):
    screen = visit(user)
    assert visit("boss").submit("/displays/1", code=code_on(screen)).status_code == 302
    return screen


def receipt_address(screen):
    return re.search(r'href="(/r/.*?)"', screen.get(LIVE).text)[1]


def test_a_display_shows_its_table_only_from_pairing_to_revoking(floor, visit):
    floor.open_table()
    screen, other, boss = visit("boss2"), visit(), visit("boss")
    code = code_on(screen)
    assert "Swedish Brag" not in screen.read(LIVE)
    assert screen.get("/shifts").status_code == 200

    form = boss.open_form("/displays/1")
    typed = f" {code.lower().replace(' ', '–')}\u00a0"
    assert "is paired" in form.send(code=typed).text
    size = floor.size()
    assert "is paired" in form.send(code=typed).text
    assert floor.size() == size
    assert "Table 1 Swedish Brag Bets £1.00 to £500.00" in screen.read(LIVE)
    assert screen.get("/shifts").location.startswith("/sign-in")

    # Knowing the code does not make another browser that display.
    other.client.set_cookie("dealer_assist_display", code.replace(" ", ""), path="/display")
    assert "Swedish Brag" not in other.read(LIVE)

    boss.submit("/displays/1", revoke=code.replace(" ", ""))
    assert code_on(screen) == code
    assert "not paired" in visible_text(boss.submit("/displays/1", revoke=code.replace(" ", "")))
    assert f"display {code} was revoked" in boss.read("/exceptions")
    assert_verifies(floor.casino)


def test_a_mistyped_code_a_second_table_and_a_fifth_display_are_refused(floor):
    floor.add_table()
    floor.add_table()

    def pair(code, table=1):
        floor.do(record_event, ev.DisplayPaired(table, code), "boss")

    code = new_code()
    slips = [code[:at] + ("3" if code[at] == "2" else "2") + code[at + 1 :] for at in range(9)]
    for wrong in (*slips, "", code[:8], code + "2", "O" + code[1:]):
        with refused("bad-text", "not a display's code"):
            pair(wrong)
    for each in (code, new_code(), new_code(), new_code()):
        pair(each)
    with refused("conflict", "already shows Table 1"):
        pair(code, 2)
    with refused("conflict", "at most 4"):
        pair(new_code())


def test_no_card_is_sent_until_the_round_is_settled(floor, visit):
    floor.open_table()
    screen, hands = paired(visit), {0: BANK, 1: WINNER, 2: LOSER}
    floor.play(hands)
    number = floor.lock({1: 1000, 2: 2500})
    floor.draft(1, card_entry(hands))
    assert "Seat 2 £25.00" in screen.read(LIVE)
    assert receipt_address(screen).startswith(f"/r/{number - 1}-")
    assert not ANY_CARD.search(screen.get(LIVE).text.replace(receipt_address(screen), ""))
    floor.settle(hands)
    text = screen.read(LIVE)
    assert re.search(
        "Seat 1 .* High: prial of sixes beats .* Win \\+£10.00 Seat 2 .* Lose -£25", text
    )

    floor.clock.advance(seconds=91)
    assert "Every tie goes to the bank" in screen.read(LIVE)
    assert "receipt of round 2" in screen.read(LIVE)


def test_no_reference_or_staff_note_reaches_a_display_or_a_receipt(floor, visit):
    floor.open_table(bank="player", fee=100)
    screen, phone, sent = paired(visit), visit(), []
    for seat in (1, 2, 3):
        floor.do(record_event, ev.SeatTaken(1, seat, f"SECRET-{seat}"))

    def look():
        sent.append(screen.get(LIVE).text)
        if "/r/" in sent[-1]:
            address = receipt_address(screen)
            pdf = phone.get(f"{address}/receipt.pdf").data
            pages = (page.get_contents().get_data() for page in PdfReader(BytesIO(pdf)).pages)
            raw = b"".join((pdf, *pages)).decode("latin-1")
            sent.extend((phone.get(address).text, pdf_text(pdf), raw))
        return screen.read(LIVE)

    floor.lock({1: 1000, 2: 1000}, banker_seat=3, cover=5000)
    assert "Fee a hand £1.00 Bank Seat 3, £50.00" in look()
    floor.settle({0: BANK, 1: WINNER, 2: LOSER})
    look()
    floor.correct(1, {0: BANK, 1: LOSER, 2: WINNER}, "SECRET-1 complained")
    assert "Round 1 was corrected: taken £20.00 from seat 1, paid £20.00 to seat 2." in look()
    floor.lock({1: 1000}, banker_seat=3, cover=5000)
    floor.void("other", note="SECRET-2 spilled a drink")
    assert "Round 2 is void: other cause; bets are returned." in look()
    assert len(sent) == 13
    assert not [each for each in sent if re.search(f"SECRET|{b'SECRET'.hex()}", each, re.I)]


def test_a_correction_of_an_earlier_round_is_shown_and_reaches_its_receipt(floor, visit):
    floor.open_table()
    screen = paired(visit)
    floor.play({0: BANK, 1: WINNER})
    address = receipt_address(screen)
    floor.play({0: BANK, 2: WINNER})
    floor.correct(1, {0: BANK, 1: LOSER})
    assert re.search("Lose -£10.00 Round 1 As corrected", screen.read(LIVE))
    assert re.search("Lose -£10.00 As first settled .* Win", visit().read(address))
    floor.lock({2: 1000})
    assert "Round 1 was corrected: taken £20.00 from seat 1. Seat 2" in screen.read(LIVE)


def test_changed_limits_show_at_once(floor, visit):
    floor.open_table()
    screen, was, now = paired(visit), ev.Limits(100, 50_000), ev.Limits(500, 20_000)
    floor.do(record_event, ev.SeatTaken(1, 2, "SECRET"))
    floor.do(record_event, ev.LimitsChanged(1, was, now), "boss")
    floor.do(record_event, ev.LimitsChanged(1, now, was, 2, "SECRET"), "boss")
    shown = "Bets £5.00 to £200.00 Fee a hand None Seat 2 bets £1.00 to £500.00 Bank House"
    assert shown in screen.read(LIVE)
    assert "£5.00 to £200.00" in pdf_text(visit("boss").get("/displays/1/rules.pdf").data)


def test_bragge_shows_its_pots_and_carry(floor, visit):
    floor.open_table("bragge-8")
    screen = paired(visit)
    floor.play(SPLIT_POT)
    text = screen.read(LIVE)
    assert "Stakes 3 × £1.00 Fee a hand None Carry: pot £2.00" in text
    assert "Pot £2.00 rolls over: nobody wins both" in text
    floor.lock([1, 2])
    assert "Best £2.00 Second £2.00 Pot £4.00" in screen.read(LIVE)


def test_a_receipt_is_signed_names_its_entries_and_leads_to_no_other(floor, visit, tmp_path):
    floor.open_table()
    screen, phone = paired(visit), visit()
    floor.play({0: BANK, 1: WINNER})
    address = receipt_address(screen)
    floor.play({0: BANK, 1: LOSER})
    for wrong in ("/r/2", address.replace("/1-", "/2-"), address[:-1], f"{address[:-1]}é"):
        for ending in ("", "/receipt.pdf", "/code.svg"):
            assert phone.get(wrong + ending).status_code == 404

    pdf, file = phone.get(f"{address}/receipt.pdf").data, tmp_path / "receipt.pdf"
    own_entries = json.loads(make_receipt(floor.casino, 1))["entries"][2:]
    hashes = [leaf_hash(each["entry"].encode()).hex() for each in own_entries]
    assert re.findall("[0-9a-f]{64}", pdf_text(pdf)) == hashes
    with floor.casino.reading() as repo:
        trust = read_trust([str(floor.casino.signer.key_for(repo.connection).key)], [])
    file.write_bytes(pdf)
    assert verify_report(file, trust).sound
    file.write_bytes(pdf + b" ")
    assert not verify_report(file, trust).sound


@pytest.mark.parametrize(("game", "bank"), [("swedish-brag", "player"), ("bragge-8", "none")])
def test_the_rules_card_is_one_page_of_what_the_display_shows(floor, visit, game, bank):
    floor.open_table(game, bank=bank, fee=50)
    (card,) = pdf_pages(visit("boss").get("/displays/1/rules.pdf").data)
    shown, rules = paired(visit).read(LIVE), load_games(floor.casino.folder)[game]
    for words in (*rules.rules_in_words(), "Fee a hand £0.50"):
        assert words in card
        assert words in shown
    with floor.casino.reading() as repo:
        ranking = posted_rules(repo, repo.table(1)).ranking
    strengths = [rules.strength_of(parse_cards(example)) for _, example in ranking]
    assert strengths == sorted(strengths, reverse=True)


def test_the_ranking_spells_thirty_one(floor, visit):
    floor.open_table("bragge-5")
    assert "Thirty-one" in paired(visit).read(LIVE)


@pytest.mark.parametrize(
    ("game", "dimmed"),
    [("swedish-brag", 0), ("swedish-brag-7", 7), ("bragge-5", 8), ("bragge-8", 8)],
)
def test_only_cards_that_did_not_play_are_dimmed(floor, visit, game, dimmed):
    floor.open_table(game)
    floor.play(full_table(floor, seed=1), bet=100)
    assert paired(visit).get(LIVE).text.count("hand discards") == dimmed
