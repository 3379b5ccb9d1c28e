"""The shoe that dealt an earlier round, made up again from the table's entries."""

from itertools import takewhile

from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.state import CasinoState
from dealer_assist.floor.tables.state import Shoe
from dealer_assist.rules.games import Game
from dealer_assist.rules.shoe import Sightings


def sightings_beside(casino: CasinoState, game: Game, settled: Entry[ev.RoundSettled]) -> Sightings:
    """All else that the round's shoe showed, before the round or after it."""

    def is_same_shoe(entry: Entry[ev.Event]) -> bool:
        match entry.data:
            case ev.ShoeShuffled() | ev.DeckChanged():
                return False
            case ev.TableConfigured(settings=settings, was=was):
                return was is not None and was.rules == settings.rules
            case ev.RoundSettled() | ev.RoundVoided():
                return game.keeps_shoe
        return True

    before = list(takewhile(is_same_shoe, casino.table_entries(settled, backwards=True)))
    after = takewhile(is_same_shoe, casino.table_entries(settled)) if game.keeps_shoe else ()
    shoe = Shoe()
    for entry in (*reversed(before), settled, *after):
        match event := entry.data:
            case ev.CardBurned():
                shoe.show_burn(event.card)
            case ev.BurnAmended():
                shoe.amend_burn(event.was, event.now)
            case ev.RoundVoided():
                shoe.show_void(game, event)
            case ev.RoundSettled():
                as_corrected = casino.round(event.round).settlement or event.settlement
                shoe.show_settlement(event.round, as_corrected)
    return shoe.sightings(without_round=settled.data.round)
