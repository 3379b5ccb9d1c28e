"""A file that carries the ledger key's signature over every one of its own bytes.

The signature lies in the file as upper-case hex, and covers the file with zeros in its place.
Nothing is parsed before it is checked, so no trick of the PDF format can get past it.
"""

import re
from hashlib import sha256
from typing import NamedTuple

from dealer_assist.ledger.notes import Note, Signer, VerifierKey

_MARK = b"Dealer Assist report 1\n"
_KEY_ID_BYTES, _SIGNATURE_BYTES = 4, 68
_SLOT = re.compile(rb"%b([0-9A-F]{136})((?:[0-9A-F]{2}){0,4096}?)0A" % _MARK.hex().upper().encode())


class Slot(NamedTuple):
    signature: bytes
    """The key's id, and then the signature."""
    label: bytes
    digest: str
    """Of the file with zeros in place of the signature."""

    @property
    def key_id(self) -> bytes:
        return self.signature[:_KEY_ID_BYTES]

    def is_signed_by(self, key: VerifierKey) -> bool:
        return key.signed(Note(_statement(key, self.digest), ((key.name, self.signature),)))


def empty_slot(label: bytes) -> bytes:
    """What a file must hold, in upper-case hex, before it is signed. `label` is one line."""
    return _MARK + bytes(_SIGNATURE_BYTES) + label + b"\n"


def sign_file(data: bytes, signer: Signer) -> bytes:
    found = _SLOT.search(data)
    assert found, "the file has no slot for a signature"
    ((_, signature),) = signer.sign(_statement(signer.key, sha256(data).hexdigest())).signatures
    return _filled(found, signature)


def read_slot(data: bytes) -> Slot | None:
    if not (found := _SLOT.search(data)):
        return None
    signature, label = (bytes.fromhex(part.decode()) for part in found.groups())
    return Slot(signature, label, sha256(_filled(found, bytes(_SIGNATURE_BYTES))).hexdigest())


def _filled(slot: re.Match[bytes], signature: bytes) -> bytes:
    start, end = slot.span(1)
    return slot.string[:start] + signature.hex().upper().encode() + slot.string[end:]


def _statement(key: VerifierKey, digest: str) -> str:
    """The key also signs checkpoints and receipts, and neither can start with these words."""
    return f"Report of {key.name}\n{digest}\n"
