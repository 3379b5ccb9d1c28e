from base64 import b64decode, b64encode
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from dealer_assist.errors import RefusalError
from dealer_assist.ledger.checkpoints import (
    CheckpointFolder,
    parse_checkpoint,
    read_checkpoint,
    sign_checkpoint,
)
from dealer_assist.ledger.merkle import Tree
from dealer_assist.ledger.notes import Signer, parse_key

# This seed's key has a plus sign in its base64, which must not split it.
SEED = bytes([8]) * 32
SIGNER = Signer("example/log", SEED)


def checkpoint_of(size):
    return sign_checkpoint(SIGNER, Tree(size, [bytes(32)]))


def test_a_checkpoint_and_its_key_are_written_as_c2sp_has_them():
    private = Ed25519PrivateKey.from_private_bytes(SEED)
    public = b"\1" + private.public_key().public_bytes_raw()
    key_id = sha256(b"example/log\n" + public).digest()[:4]
    text = f"example/log\n8\n{b64encode(bytes(32)).decode()}\n"
    signature = b64encode(key_id + private.sign(text.encode())).decode()
    assert str(checkpoint_of(8)) == f"{text}\n\u2014 example/log {signature}\n"
    name, hex_id, encoded = str(SIGNER.key).split("+", 2)
    assert (name, hex_id, b64decode(encoded)) == ("example/log", key_id.hex(), public)
    assert "+" in encoded
    assert parse_key(f" {SIGNER.key}\r\n") == SIGNER.key


def test_signatures_by_unknown_keys_are_ignored():
    own, witness = checkpoint_of(8), Signer("witness")
    cosigned = str(own) + str(witness.sign(own.note.text)).rpartition("\n\n")[2]
    assert SIGNER.key.signed(parse_checkpoint(cosigned).note)
    assert not SIGNER.key.signed(witness.sign(own.note.text))
    assert not SIGNER.key.signed(Signer("example/log").sign(own.note.text))


@pytest.mark.parametrize("typed", ["", "key.txt", str(SIGNER.key)[:-1], "x" + str(SIGNER.key)])
def test_a_mistyped_key_is_refused(typed):
    with pytest.raises(RefusalError, match="key"):
        parse_key(typed)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n").strip(),
        lambda text: text.replace("\n", " ").replace("—", "--") + " Page 1 of 7",
        lambda text: f"Shift 6, from the report:\n\n{text[:-30]}\n{text[-30:]}\n\n",
    ],
)
def test_a_saved_checkpoint_is_read_however_it_was_spaced(tmp_path, resave):
    (tmp_path / "saved").write_bytes(resave(str(checkpoint_of(8))).encode())
    assert read_checkpoint(tmp_path / "saved") == checkpoint_of(8)


def test_a_folder_lists_the_newest_first_and_passes_over_damage(tmp_path):
    folder = CheckpointFolder(tmp_path)
    for size in (16_384, 8, 131_072, 8192, 262_144):
        folder.add(checkpoint_of(size))
    next(folder.files("example/log")).write_bytes(b"\xff")
    assert [each.size for each in folder.history("example/log")] == [131_072, 16_384, 8192, 8]
    assert folder.newest() == [checkpoint_of(131_072)]
