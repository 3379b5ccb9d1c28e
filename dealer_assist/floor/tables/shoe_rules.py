"""The rules of a table's shoe: shuffles, new decks and burns."""

from collections.abc import Iterator

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.amendments import AMENDED, amendment_in_words, check_amendment
from dealer_assist.floor.event_rules import ExceptionKind, TableEventRules, register, was_approved
from dealer_assist.floor.tables.state import Shoe
from dealer_assist.rules.cards import CARD_TEXT
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import places_seen


@register
class Shuffle(TableEventRules[ev.ShoeShuffled]):
    def check(self) -> None:
        require(self.game.keeps_shoe, Code.CONFLICT, "this deck is shuffled every round")
        self.table.check_deck_is_sound()

    def approval(self) -> str | None:
        return "a shuffle recorded after the bets" if self.table.open_round else None

    def apply(self) -> None:
        self.table.shoe = Shoe()

    def describe(self) -> Iterator[str]:
        yield "a shuffle was recorded after the bets"


@register
class DeckChange(TableEventRules[ev.DeckChanged]):
    def check(self) -> None:
        self.table.check_between_rounds()

    def apply(self) -> None:
        self.table.shoe = Shoe()


@register
class Burn(TableEventRules[ev.CardBurned]):
    exceptions = (ExceptionKind("exposed-card", "Exposed card", was_approved),)

    def check(self) -> None:
        table, game, text = self.table, self.game, self.event.card
        require(
            table.open_round or game.keeps_shoe,
            Code.CONFLICT,
            "this deck is shuffled every round, so lock the bets before a burn",
        )
        require(
            table.cards_spare(game) > 0, Code.SHOE_SHORT, "there is no card to spare for a burn"
        )
        if text is not None:
            _check_unseen(game, table.shoe, text)

    def approval(self) -> str | None:
        return "burning an exposed card" if self.event.card else None

    def apply(self) -> None:
        self.table.shoe.dealt += 1
        self.table.shoe.show_burn(self.event.card)

    def describe(self) -> Iterator[str]:
        yield f"{self.event.card} was exposed and burned"


@register
class BurnAmendment(TableEventRules[ev.BurnAmended]):
    exceptions = AMENDED

    def check(self) -> None:
        event, shoe = self.event, self.table.shoe
        check_amendment(event, event.was if event.was in shoe.burned else None)
        if event.now:
            _check_unseen(self.game, shoe, event.now)

    def approval(self) -> str | None:
        return "the correction of a burn"

    def apply(self) -> None:
        self.table.shoe.amend_burn(self.event.was, self.event.now)

    def describe(self) -> Iterator[str]:
        return amendment_in_words(self.event, "the burned card", lambda card: card or "not known")


def _check_unseen(game: Game, shoe: Shoe, text: str) -> None:
    require(text in CARD_TEXT, Code.UNKNOWN_CARD, "that is not a card")
    card = CARD_TEXT.index(text)
    copies, seen = game.copies_of(card), places_seen(shoe.sightings(), card)
    require(copies, Code.UNKNOWN_CARD, f"{game.title} has no jokers")
    message = f"{text} was already seen at {', '.join(seen)}"
    require(len(seen) < copies, Code.DUPLICATE_CARD, message)
