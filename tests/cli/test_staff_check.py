"""`dealer-assist staff check`, with files as people save them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tests.support.evidence import run

CLEAN = "Username,Name,Role\nasa,Åsa Öberg,pit boss\n1042,Nils Ek,dealer\n"
LISTED = "add   asa   pit boss   Åsa Öberg\nadd   1042  dealer     Nils Ek\n2 to add, 0 faulty.\n"
ROWS = [["Username", "Name", "Role"], ["asa", "Åsa Öberg", "Pit boss"], [1042, "Nils Ek", "Dealer"]]


def workbook(**sheets):
    book, saved = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(name, data):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return saved.getvalue()


@pytest.fixture
def check(tmp_path):
    def check(saved):
        (tmp_path / "staff").write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return run("staff", "check", tmp_path / "staff")

    return check


SAVED = {
    "clean": CLEAN,
    "semicolons": "\ufeffStaff, March;;\r\n;;\r\n"
    + CLEAN.replace(",", ";").replace("\n", "\r\n\r\n"),
    "tabs": CLEAN.replace(",", "\t").replace("\n", "\t\t\r"),
    "typed": 'ROLE , full name,Phone,User name\nPIT-BOSS, "A\u030asa\xa0 Öberg",1, ＡＳＡ\u200b\n'
    "Croupier,Nils Ek,,1042",
    "joined": CLEAN.replace("\n1042", "\n\ufeffUsername,Name,Role\n1042"),
    "workbook": workbook(
        Notes=[["Read me"]], Staff=[["Staff"], [], *([None, *row] for row in ROWS)]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(check, tmp_path, form):
    result = check(SAVED[form])
    assert (result.exit_code, result.stdout) == (0, LISTED)
    assert "checked by itself" in result.stderr
    assert not (tmp_path / "casino").exists()


def test_every_faulty_row_is_listed_and_nothing_changes(check, floor):
    size, files = floor.size(), sorted(floor.casino.folder.rglob("*"))
    result = check(
        "Staff\n\nUsername,Role,Name\nnew,dealer,New One\nboss,Pit boss,Test Boss\n"
        "NEW,cage,Twice\ncage,dealer,Test Cage\nåsa,waiter,\nberg,cage,Berg, Jo\nna,cage,#N/A\n"
    )
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:-1] == [
        "add   new   dealer     New One",
        "keep  boss  pit boss   Test Boss",
        "row 6: the username 'new' is also in row 4",
        "row 7: the username cage is taken by Test Cage (cage)",
        "row 8: a username is 2 to 32 letters a-z, digits, dots, hyphens or underscores; a name is "
        "needed; 'waiter' is not a role (dealer, pit boss, cage, manager, regulator, admin)",
        "row 9: 'Jo' stands beyond the last column",
        "row 10: '#N/A' is not a name",
        "1 to add, 1 already on the staff, 5 faulty.",
    ]
    assert (floor.size(), sorted(floor.casino.folder.rglob("*"))) == (size, files)


UNUSABLE = {
    "there is no header": "",
    "the header lacks Role": "Username,Name\nasa,Åsa\n",
    "two columns are headed Name": "Username,Name,Role,Full name\n",
    "nobody is listed": "Username,Name,Role\n",
    "not UTF-8 text": CLEAN.encode("cp1252"),
    "as CSV UTF-8": CLEAN.encode("utf-16"),
    "at most 500": CLEAN + "x,y,z\n" * 499,
    "larger than 1 MiB": CLEAN * 20_000,
    "the sheets Now and Left each hold a list": workbook(Now=ROWS, Left=ROWS),
    "the workbook cannot be read": workbook(Staff=ROWS)[:-200],
    "holds over 8 MiB": zipped("xl/workbook.xml", " " * 9_000_000),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(check, cause):
    result = check(UNUSABLE[cause])
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
