"""What a dealer is told when the database cannot write."""

import re

# Plain words: no path, address or number from the server.
NOT_RECORDED = re.compile(r"(perhaps )?not recorded \(([a-z ',;]|I/O)+\); try again", re.I)


def assert_not_recorded(status, answer):
    assert (status, answer["error"]["code"]) == (503, "not-recorded")
    assert NOT_RECORDED.fullmatch(answer["error"]["message"])
