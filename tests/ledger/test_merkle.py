"""The tree and its proofs, against RFC 6962's recursive definitions written out plainly."""

from contextlib import closing
from hashlib import sha256

import pytest

from dealer_assist.ledger import merkle, store
from dealer_assist.ledger.database import Database

LEAVES = [f"entry {index}".encode() for index in range(34)]
SIZES = range(1, len(LEAVES) + 1)


def split(leaves):
    return max(2**power for power in range(9) if 2**power < len(leaves))


def root_of(leaves):
    if len(leaves) == 1:
        return sha256(b"\0" + leaves[0]).digest()
    k = split(leaves)
    return sha256(b"\1" + root_of(leaves[:k]) + root_of(leaves[k:])).digest()


def audit_path(m, leaves):
    if len(leaves) == 1:
        return []
    if m < (k := split(leaves)):
        return [*audit_path(m, leaves[:k]), root_of(leaves[k:])]
    return [*audit_path(m - k, leaves[k:]), root_of(leaves[:k])]


def subproof(m, leaves, whole=True):
    if m == len(leaves):
        return [] if whole else [root_of(leaves)]
    if m <= (k := split(leaves)):
        return [*subproof(m, leaves[:k], whole), root_of(leaves[k:])]
    return [*subproof(m - k, leaves[k:], False), root_of(leaves[:k])]


def spoiled(proof):
    yield [*proof, bytes(32)]
    for at in range(len(proof)):
        yield [*proof[:at], *proof[at + 1 :]]
        yield [*proof[:at], bytes(32), *proof[at + 1 :]]


@pytest.fixture
def stored(place):
    with closing(Database(place)) as database:
        database.migrate()
        with database.writing() as connection:
            for index, leaf in enumerate(LEAVES):
                store.Appender(connection, f"request-{index}", "").append(leaf)
        with database.reading() as connection:
            yield connection


def test_the_root_is_rfc_6962s_at_every_size(stored):
    tree = merkle.Tree()
    assert tree.root() == sha256(b"").digest()
    for size in SIZES:
        tree.append(LEAVES[size - 1])
        assert tree.root() == store.root_at(stored, size) == root_of(LEAVES[:size])
    assert store.root_at(stored, len(LEAVES) + 1) is None


def test_only_the_right_path_proves_a_leaf(stored):
    for size in SIZES:
        root = root_of(LEAVES[:size])
        for index in range(size):
            leaf, proof = merkle.leaf_hash(LEAVES[index]), audit_path(index, LEAVES[:size])
            assert store.hashes_of(stored, merkle.inclusion_path(index, size)) == proof
            assert merkle.proves_inclusion(leaf, index, size, proof, root)
            for other in (index - 1, index + 1):
                assert not merkle.proves_inclusion(leaf, other, size, proof, root)
            for bad in spoiled(proof):
                assert not merkle.proves_inclusion(leaf, index, size, bad, root)


def test_only_the_right_path_proves_that_a_tree_grew(stored):
    for size in SIZES:
        root = root_of(LEAVES[:size])
        for old in range(1, size + 1):
            old_root, proof = root_of(LEAVES[:old]), subproof(old, LEAVES[:size])
            assert store.hashes_of(stored, merkle.consistency_path(old, size)) == proof
            assert merkle.proves_consistency(old, old_root, size, proof, root)
            assert not merkle.proves_consistency(old, bytes(32), size, proof, root)
            for bad in spoiled(proof):
                assert not merkle.proves_consistency(old, old_root, size, bad, root)


def test_the_store_extends_its_own_past_and_no_other(stored):
    assert all(store.extends(stored, size, root_of(LEAVES[:size])) for size in SIZES)
    assert not store.extends(stored, 3, root_of(LEAVES[1:4]))
    assert not store.extends(stored, len(LEAVES) + 1, root_of([*LEAVES, b"more"]))
