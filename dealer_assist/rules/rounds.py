"""Settling a round of any game: check the cards, set the house's hand, and compare."""

from collections.abc import Iterable, Mapping

from dealer_assist.errors import Code, RefusalError
from dealer_assist.rules.cards import Setting, all_cards
from dealer_assist.rules.games import BANK, Game, Hands, Showdown, Terms
from dealer_assist.rules.shoe import Sightings, card_faults, holder_name


def settle(game: Game, terms: Terms, hands: Hands, seen: Sightings) -> Showdown:
    """Check a round's cards and work out its result. `seen` holds the shoe's earlier cards."""
    dealt = game.holders(terms.bets)
    for holder in {*hands.settings}.difference(dealt) | {*hands.surrendered} - terms.bets.keys():
        raise RefusalError(Code.BAD_SEATS, f"{holder_name(holder)} has no bet in this round")
    for holder in dealt:
        if holder not in hands.settings and holder not in hands.surrendered:
            raise RefusalError(Code.WRONG_CARD_COUNT, f"{holder_name(holder)} has no cards")
    settings = {holder: hands.settings[holder] for holder in dealt if holder in hands.settings}
    _check_cards(game, settings, seen)
    if rules := game.setting_rules:
        if terms.banker_seat is None and not terms.bank_as_set:
            settings[BANK] = rules.house_setting(all_cards(settings[BANK]))
        elif foul := game.foul(settings[BANK]):
            raise RefusalError(Code.BANKER_FOUL, f"the bank is foul and must be set again: {foul}")
    return game.play(terms, Hands(settings, hands.surrendered))


def _check_cards(game: Game, settings: Mapping[int, Setting], seen: Sightings) -> None:
    """The `settle` format promises this order: an unknown card, a wrong count, a duplicate."""
    entered = (
        (holder, position, card)
        for holder, setting in settings.items()
        for position, card in enumerate(all_cards(setting))
    )
    faults = list(card_faults(game, entered, seen))
    for fault in faults:
        if fault.code is Code.UNKNOWN_CARD:
            raise RefusalError(fault.code, fault.message)
    for holder, setting in settings.items():
        if (sizes := tuple(map(len, setting))) != game.layout:
            raise RefusalError(
                Code.WRONG_CARD_COUNT,
                f"{holder_name(holder)}: {game.title} needs {_sizes(game.layout)} cards, "
                f"not {_sizes(sizes[:8])}",
            )
    for fault in faults:
        raise RefusalError(fault.code, fault.message)


def _sizes(sizes: Iterable[int]) -> str:
    return " / ".join(map(str, sizes))


def equal_share(total: int, players: int, chip: int) -> int:
    """What each player gets, in whole chips, when a game breaks up."""
    return total // (players * chip) * chip if players else 0
