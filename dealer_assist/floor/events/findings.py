"""What the house-edge audit found, and who has looked into it."""

from dealer_assist.floor.events.base import Event


class FindingRaised(Event, frozen=True):
    TYPE = "finding-raised"
    finding: int
    matter: str
    """Names the game, the test and its subject. A finding that recurs has the same."""
    title: str
    evidence: str
    username: str = ""
    """The dealer whom it is about, if any."""


class FindingReviewed(Event, frozen=True):
    TYPE = "finding-reviewed"
    finding: int
    last_round: int
    """The casino's latest round. Only later ones can raise the matter again."""
    note: str
