"""The one gate that every entry passes: when it is written, and again when it is verified."""

from dealer_assist.errors import RefusalError
from dealer_assist.floor.model import events as ev
from dealer_assist.floor.model.chip_controls import check_chip_event
from dealer_assist.floor.model.office_controls import check_office_event
from dealer_assist.floor.model.rights import check_approver, check_author, matter_for_approval
from dealer_assist.floor.model.round_controls import check_round_event
from dealer_assist.floor.model.standing import Standing, adopted_game, known_table
from dealer_assist.floor.model.table_controls import check_table_event
from dealer_assist.floor.model.table_state import TableState
from dealer_assist.rules.games import Game


def admit(casino: Standing, actor: str, approver: str | None, event: ev.Event) -> str | None:
    """Refuse an event that may not happen now. Returns the approver if it needed one."""
    check_author(casino, actor, event)
    if isinstance(event, ev.RoundEvent):
        table, game = _open_table(casino, event)
        check_round_event(casino, table, game, event)
    else:
        if isinstance(event, ev.TableEvent) and not isinstance(event, ev.TableConfigured):
            table, game = _open_table(casino, event)
            check_table_event(casino, table, game, actor, event)
        else:
            check_office_event(casino, actor, event)
        check_chip_event(casino, actor, event)
    # Approval comes last, so that no pit boss is called over for something that would fail.
    matter = matter_for_approval(casino, actor, event)
    if matter is None:
        return None
    check_approver(casino, actor, approver, matter)
    return approver


def _open_table(casino: Standing, event: ev.TableEvent) -> tuple[TableState, Game]:
    table = known_table(casino, event.table)
    game = adopted_game(casino, table.settings.rules)
    if table.shift is None and not isinstance(event, ev.ShiftOpened):
        raise RefusalError("table-closed", f"{table.settings.name} is closed")
    return table, game
