from dealer_assist.audit.verify.live import verify_casino


def assert_verifies(casino):
    """The whole of `dealer-assist verify` finds no fault. Returns its findings."""
    findings = verify_casino(casino.folder)
    assert findings.faults == []
    return findings
