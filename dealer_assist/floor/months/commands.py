"""Explaining departures and closing a month. Setting bases and reopening need no command."""

from dealer_assist.errors import Code, require
from dealer_assist.floor import events as ev
from dealer_assist.floor.entries import Entry
from dealer_assist.floor.months.queries import has_ended
from dealer_assist.floor.months.state import Month
from dealer_assist.floor.requests import Command
from dealer_assist.floor.unit_of_work import UnitOfWork, use_case


class ExplainDepartures(Command, frozen=True):
    TYPE = "explain-departures"
    month: str
    lines: tuple[str, ...]
    """What each is `of`."""
    explanation: str


class CloseMonth(Command, frozen=True):
    TYPE = "close-month"
    month: str


@use_case
def explain_departures(
    work: UnitOfWork, command: ExplainDepartures
) -> Entry[ev.DeparturesExplained]:
    departures = Month(work, command.month).departures
    lines = tuple(line for line in departures if line.of in command.lines)
    message = "one of these is no longer a departure; look at the figures again"
    require(len(lines) == len(set(command.lines)), Code.CONFLICT, message)
    return work.record(ev.DeparturesExplained(command.month, lines, command.explanation))


@use_case
def close_month(work: UnitOfWork, command: CloseMonth) -> Entry[ev.MonthClosed]:
    message = f"{work.formats.month(command.month)} has not ended"
    require(has_ended(work.casino, command.month), Code.BAD_DATE, message)
    return work.record(Month(work, command.month).now)
