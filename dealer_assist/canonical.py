"""Canonical JSON (RFC 8785), the form in which anything is hashed."""

import hashlib

import msgspec

# Sorted, compact output is RFC 8785 for our values: ASCII keys, no floats, integers below 2**53.
canonical_json = msgspec.json.Encoder(order="sorted").encode


def digest_of(value: object) -> str:
    return hashlib.sha256(canonical_json(value)).hexdigest()
