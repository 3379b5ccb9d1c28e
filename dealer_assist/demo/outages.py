"""The demo's rounds that were settled by hand, and entered late."""

from msgspec.structs import replace

from dealer_assist.catalog import card_version
from dealer_assist.floor import events as ev
from dealer_assist.floor.rounds.card_entry import CardEntry, hands_in
from dealer_assist.floor.rounds.commands import SettleRound
from dealer_assist.floor.rounds.settlement import settlement_of
from dealer_assist.rules.cards import CARD_TEXT, all_cards
from dealer_assist.rules.games import BANK, Game, Terms

_ROUNDS_APART = 97


def late_entry(game: Game, locked: ev.BetsLocked, entry: CardEntry) -> SettleRound | None:
    """Now and then, a round whose bank the dealer set by the card, or greedily from habit."""
    form, since = divmod(locked.round, _ROUNDS_APART)
    if since or locked.banker or (card := card_version(game)) is None:
        return None
    rules, cards = card.setting_rules, all_cards(hands_in(game, entry).settings[BANK])
    setting = rules.house_setting(cards) if form % 2 else rules.greedy_setting(cards)
    laid = tuple(CARD_TEXT[each] for each in all_cards(setting))
    entry = replace(entry, cards={**entry.cards, BANK: laid})
    terms = Terms({bet.seat: bet.amount for bet in locked.bets}, None, 0, {}, bank_as_set=True)
    results = settlement_of(game, terms, hands_in(game, entry), {}).seats
    paid = tuple(ev.SeatAmount(each.seat, each.net) for each in results)
    late = ev.LateEntry(f"Form {form}: the table's network was down", paid)
    return SettleRound(locked.table, locked.round, entry, late, bank_as_set=True)
