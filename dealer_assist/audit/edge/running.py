"""All that the audit needs to know of the rounds so far. It can be saved, and carried on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from dealer_assist.audit.edge import people
from dealer_assist.audit.edge.deck import watch_cards
from dealer_assist.audit.edge.evidence import FALSE_ALARMS, share
from dealer_assist.audit.edge.findings import RISK_SHARES, Watches
from dealer_assist.audit.edge.frequencies import Counts
from dealer_assist.audit.edge.play import Play
from dealer_assist.audit.edge.pointers import SettingTally
from dealer_assist.audit.edge.result import ResultTally
from dealer_assist.audit.edge.tallies import Alteration, Tallies, alterations
from dealer_assist.floor.events import Bank
from dealer_assist.floor.rounds.record import RoundRecord
from dealer_assist.odds.published import Figure
from dealer_assist.rules.games import Game

BATCH = 10_000


class Rules(NamedTuple):
    """Both take a rule version's digest."""

    game: Callable[[str], Game]
    theory: Callable[[str], Figure | None]


class GameTally(Struct):
    """One rule version with one kind of bank. Results are never pooled."""

    digest: str
    bank: Bank
    theory: Figure | None
    watches: Watches
    result: ResultTally
    settings: SettingTally
    counts: Counts
    tallies: Tallies

    def add(self, play: Play, altered: list[Alteration]) -> None:
        watch_cards(self.watches, play)
        if play.game.has_bank:
            people.watch_bettors(self.watches, play, self.theory.edge if self.theory else None)
            self.settings.add(play)
        people.watch_corrections(self.watches, altered)
        if self.bank == "house":
            self.tallies.wrong_payouts += play.rounds["number"][play.rounds["mispaid"]].tolist()
        self.result.add(play, self.theory if self.bank == "house" else None)
        self.counts.add(play, altered)


class RunningTally(Struct):
    """Raise `_MEANING` in `floor/read_tables.py` when the same rounds would give another tally."""

    games: dict[tuple[str, bool], GameTally] = {}
    """By digest, and by whether a player banks."""
    last_round: int = 0
    open_rounds: int = 0
    span: tuple[str, str] | None = None
    """When the first and the last of the ended rounds were opened."""

    def add(self, records: Iterable[RoundRecord], rules: Rules) -> None:
        """The rounds come in the order in which they were opened."""
        for _ in self.add_in_batches(records, rules):
            pass

    def add_in_batches(self, records: Iterable[RoundRecord], rules: Rules) -> Iterator[None]:
        """Pauses after each batch, when the tally is whole."""
        rest = iter(records)
        while self._add_batch(islice(rest, BATCH), rules):
            yield

    def _add_batch(self, records: Iterable[RoundRecord], rules: Rules) -> bool:
        """Returns whether there were any."""
        plays: dict[tuple[str, bool], Play] = {}
        altered: dict[tuple[str, bool], list[Alteration]] = defaultdict(list)
        last_round = self.last_round
        for record in records:
            self.last_round, locked = record.number, record.bets.data
            if not (record.settled or record.voided):
                self.open_rounds += 1
                continue
            self.span = (self.span[0] if self.span else record.bets.time, record.bets.time)
            key = locked.rules, locked.banker is not None
            if key not in plays:
                plays[key] = Play(rules.game(locked.rules))
            if key not in self.games:
                self.games[key] = self._start_game(rules, *key)
            plays[key].add(record)
            self.games[key].tallies.add(plays[key].game, record)
            altered[key] += alterations(record)
        for key, play in plays.items():
            play.close()
            self.games[key].add(play, altered[key])
        return self.last_round != last_round

    def _start_game(self, rules: Rules, digest: str, player_banks: bool) -> GameTally:
        risk, has_bank = FALSE_ALARMS * share(len(self.games)), rules.game(digest).has_bank
        return GameTally(
            digest,
            ("player" if player_banks else "house") if has_bank else "none",
            rules.theory(digest),
            Watches(risk),
            ResultTally.start(risk * RISK_SHARES["band"]),
            SettingTally(),
            Counts(),
            Tallies(),
        )
