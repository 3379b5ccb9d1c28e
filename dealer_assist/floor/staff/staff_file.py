"""Who a spreadsheet of staff would add, and what is wrong with its rows."""

from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple
from unicodedata import normalize

from msgspec import Struct

from dealer_assist.errors import Code, RefusalError, quoted, require
from dealer_assist.floor.checks import check_name
from dealer_assist.floor.events import Role
from dealer_assist.floor.staff.rules import check_username
from dealer_assist.floor.state import Person
from dealer_assist.sheets import Row, letters_of, read_sheet

MAX_PEOPLE = 500
_COLUMNS = {"Username": ["Login"], "Name": ["Full name"], "Role": []}
_ROLES = {letters_of(role): role for role in Role} | {
    "administrator": Role.ADMIN,
    "cashier": Role.CAGE,
    "croupier": Role.DEALER,
}


class NewPerson(Struct, frozen=True):
    username: str
    name: str
    role: Role


class FaultyRow(NamedTuple):
    row: Row
    faults: list[str]


class StaffFile(NamedTuple):
    new: list[NewPerson]
    known: list[NewPerson]
    """Those who are on the staff already, just as the file has them."""
    faulty: list[FaultyRow]
    ignored_columns: list[str]


def read_staff_file(file: IO[bytes], people: Iterable[Person]) -> StaffFile:
    rows, ignored_columns = read_sheet(file, _COLUMNS)
    require(rows, Code.BAD_FILE, "nobody is listed under the header")
    message = f"the file lists {len(rows):,} people; split it into files of at most {MAX_PEOPLE}"
    require(len(rows) <= MAX_PEOPLE, Code.BAD_FILE, message)
    staff = {person.username: person for person in people}
    found, first_rows = StaffFile([], [], [], ignored_columns), dict[str, int]()
    for row in rows:
        username, name = normalize("NFKC", row.cells["Username"]).lower(), row.cells["Name"]
        role = _ROLES.get(letters_of(row.cells["Role"]))
        faults = list(_faults_in(row, username, role))
        if username and first_rows.setdefault(username, row.number) != row.number:
            faults.append(f"the username {quoted(username)} is also in row {first_rows[username]}")
        elif (had := staff.get(username)) and (had.name, had.role, had.active) != (
            name,
            role,
            True,
        ):
            state = had.role.label if had.active else "disabled"
            faults.append(f"the username {username} is taken by {had.name} ({state})")
        if faults or role is None:
            found.faulty.append(FaultyRow(row, faults))
        else:
            (found.known if username in staff else found.new).append(
                NewPerson(username, name, role)
            )
    return found


def _faults_in(row: Row, username: str, role: Role | None) -> Iterator[str]:
    if row.stray:
        yield f"{quoted(row.stray[0])} stands beyond the last column"
    try:
        require(username, Code.BAD_TEXT, "a username is needed")
        check_username(username)
    except RefusalError as refusal:
        yield refusal.message
    try:
        check_name(name := row.cells["Name"], "a name")
        require(name[0] not in "#=", Code.BAD_TEXT, f"{quoted(name)} is not a name")
        is_garbled = "\ufffd" in name or "?" in name
        require(not is_garbled, Code.BAD_TEXT, f"{quoted(name)} has lost a letter in saving")
    except RefusalError as refusal:
        yield refusal.message
    if role is None:
        typed = row.cells["Role"]
        fault = f"{quoted(typed)} is not a role" if typed else "a role is needed"
        yield f"{fault} ({', '.join(each.label for each in Role)})"
