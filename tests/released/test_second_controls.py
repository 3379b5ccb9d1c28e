"""format-1-controls-2.zip holds every type and field that the second controls added."""

from tests.released.fixtures import SECOND_CONTROLS, parse_entries, stored_text

NEW_FIELDS = {
    "controls-changed": ("version",),
    "name-amended": ("now",),
    "burn-amended": ("now",),
    "bets-amended": ("now.banker", "cards"),
    "players-set": ("round",),
    "round-settled": ("late.carry",),
    "round-voided": ("absent",),
    "round-corrected": (
        "carried_to",
        "rollover.shares",
        "rollover.unclaimed",
        "was_rollover",
        "left_out",
    ),
    "shift-opened": ("absent",),
    "shift-closed": ("absent",),
    "slip-signed": ("absent",),
    "slip-voided": ("absent",),
    "drop-counted": ("absent",),
    "count-amended": ("slip", "compared_with", "cage", "dealer", "absent"),
    "explanation-amended": ("now",),
    "signed-late": ("signs",),
}


def has(data, path):
    name, _, rest = path.partition(".")
    return name in data and (not rest or has(data[name], rest))


def missing_from(entries):
    return [
        (type_, path)
        for type_, paths in NEW_FIELDS.items()
        for path in paths
        if not any(entry["type"] == type_ and has(entry["data"], path) for entry in entries)
    ]


def test_it_has_each_new_type_and_field():
    assert missing_from(parse_entries(stored_text("bundle/entries.jsonl", SECOND_CONTROLS))) == []
