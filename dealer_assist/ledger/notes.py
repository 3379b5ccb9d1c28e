"""C2SP signed notes, and the Ed25519 keys that sign them."""

import hmac
import re
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from dealer_assist.errors import Code, RefusalError, quoted
from dealer_assist.folders import write_durably

_ED25519 = b"\x01"
_VERIFIER_KEY = re.compile(r"([^\s+]+)\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})")
_SIGNATURE_LINE = re.compile(r"— ([^\s+]+) ([A-Za-z0-9+/]+={0,2})")


class Note(NamedTuple):
    text: str
    """What is signed, with the line feed that ends its last line."""
    signatures: tuple[tuple[str, bytes], ...]
    """Each signer's name, and the key's id followed by the signature."""

    def __str__(self) -> str:
        lines = (f"— {name} {base64(signature)}\n" for name, signature in self.signatures)
        return f"{self.text}\n{''.join(lines)}"


class VerifierKey(NamedTuple):
    name: str
    public: bytes

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode() + _ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{base64(_ED25519 + self.public)}"

    def signed(self, note: Note) -> bool:
        """Whether this key signed the note. Signatures by other keys are ignored."""
        own = [sig[4:] for name, sig in note.signatures if (name, sig[:4]) == (self.name, self.id)]
        try:
            for signature in own:
                Ed25519PublicKey.from_public_bytes(self.public).verify(
                    signature, note.text.encode()
                )
        except InvalidSignature:
            return False
        return bool(own)


class Signer:
    def __init__(self, name: str, seed: bytes | None = None) -> None:
        """Without a seed, a new key is generated."""
        self._private = (
            Ed25519PrivateKey.generate()
            if seed is None
            else Ed25519PrivateKey.from_private_bytes(seed)
        )
        self.key = VerifierKey(name, self._private.public_key().public_bytes_raw())

    def sign(self, text: str) -> Note:
        return Note(text, ((self.key.name, self.key.id + self._private.sign(text.encode())),))

    def derive(self, purpose: str) -> bytes:
        """32 secret bytes for another key, from which this one cannot be worked out."""
        seed = self._private.private_bytes_raw()
        return hmac.digest(seed, f"{purpose}\n{self.key.name}".encode(), "sha256")

    def save(self, file: Path) -> None:
        write_durably(file, self._private.private_bytes_raw(), private=True)


def base64(data: bytes) -> str:
    return b64encode(data).decode()


def parse_note(signed: str) -> Note:
    """Raises ValueError if the text is not a signed note."""
    text, blank_line, lines = signed.rpartition("\n\n")
    found = [_SIGNATURE_LINE.fullmatch(line) for line in lines.removesuffix("\n").split("\n")]
    if not (blank_line and lines.endswith("\n") and all(found)):
        raise ValueError("it does not end in a blank line and a signature line")
    signatures = ((line[1], b64decode(line[2], validate=True)) for line in found if line)
    return Note(text + "\n", tuple(signatures))


def parse_key(typed: str) -> VerifierKey:
    """Parse a verifier key. Mail folds long lines, and a saved file may start with a BOM."""
    text = "".join(typed.split()).removeprefix("\ufeff")
    if not (found := _VERIFIER_KEY.fullmatch(text)):
        message = f"{quoted(typed)} is not a verifier key, as `dealer-assist key` prints one"
        raise RefusalError(Code.BAD_KEY, message)
    key = VerifierKey(found[1], b64decode(found[2])[1:])
    if str(key) != text:
        raise RefusalError(Code.BAD_KEY, f"the key {quoted(typed)} is mistyped: its parts disagree")
    return key


def parse_keys(typed: str) -> list[VerifierKey]:
    """One key, or the several lines that `dealer-assist key` prints after a new origin."""
    return [parse_key(each) for each in re.split(r"\s+(?=[^\s+]+\+[0-9a-f]{8}\+)", typed.strip())]
