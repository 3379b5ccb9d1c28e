"""The RFC 6962 Merkle tree."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

HASH_BYTES = 32


def leaf_hash(entry: bytes) -> bytes:
    return sha256(b"\x00" + entry).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def peaks_of(size: int) -> Iterator[tuple[int, int]]:
    """The perfect subtrees that make up a tree, largest first, as (last leaf, height)."""
    covered = 0
    for height in reversed(range(size.bit_length())):
        if size >> height & 1:
            covered += 1 << height
            yield covered - 1, height


class Tree:
    """A growing tree that keeps only the roots of its perfect subtrees, which are its peaks."""

    def __init__(self, size: int = 0, peaks: Sequence[bytes] = ()) -> None:
        self.size = size
        self._peaks = list(peaks)

    def append(self, entry: bytes) -> bytes:
        """Returns the hashes of the perfect subtrees that end at the new leaf, smallest first."""
        return self.append_leaf(leaf_hash(entry))

    def append_leaf(self, leaf: bytes) -> bytes:
        hashes = [leaf]
        while self.size >> (len(hashes) - 1) & 1:
            hashes.append(node_hash(self._peaks.pop(), hashes[-1]))
        self._peaks.append(hashes[-1])
        self.size += 1
        return b"".join(hashes)

    def root(self) -> bytes:
        if not self._peaks:
            return sha256(b"").digest()
        root = self._peaks[-1]
        for peak in reversed(self._peaks[:-1]):
            root = node_hash(peak, root)
        return root


def inclusion_path(index: int, size: int) -> list[range]:
    """The ranges of leaves whose hashes prove that a leaf is in the tree, nearest first."""
    path, span = [], range(size)
    while span.stop - span.start > 1:
        left, right = _halves(span)
        span, other = (left, right) if index in left else (right, left)
        path.append(other)
    return path[::-1]


def consistency_path(old_size: int, size: int) -> list[range]:
    """The ranges of leaves whose hashes prove that a tree grew from its first `old_size`."""
    path, span = [], range(size)
    while span.stop > old_size:
        left, right = _halves(span)
        span, other = (left, right) if old_size <= left.stop else (right, left)
        path.append(other)
    # A range that starts at leaf 0 is the whole old tree, whose root the verifier has.
    return [*path, span][::-1] if span.start else path[::-1]


def proves_inclusion(
    leaf: bytes, index: int, size: int, proof: Sequence[bytes], root: bytes
) -> bool:
    if not 0 <= index < size or len(leaf) != HASH_BYTES:
        return False
    path = inclusion_path(index, size)
    if not _fits(proof, path):
        return False
    for span, sibling in zip(path, proof, strict=True):
        leaf = node_hash(leaf, sibling) if span.start > index else node_hash(sibling, leaf)
    return leaf == root


def proves_consistency(
    old_size: int, old_root: bytes, size: int, proof: Sequence[bytes], root: bytes
) -> bool:
    if not 0 < old_size <= size:
        return False
    path = consistency_path(old_size, size)
    if not _fits(proof, path):
        return False
    old = new = old_root
    for span, sibling in zip(path, proof, strict=True):
        if span.stop == old_size:
            old = new = sibling
        elif span.stop > old_size:
            new = node_hash(new, sibling)
        else:
            old, new = node_hash(sibling, old), node_hash(sibling, new)
    return (old, new) == (old_root, root)


def _halves(span: range) -> tuple[range, range]:
    middle = span.start + (1 << (span.stop - span.start - 1).bit_length() - 1)
    return range(span.start, middle), range(middle, span.stop)


def _fits(proof: Sequence[bytes], path: Sequence[range]) -> bool:
    return len(proof) == len(path) and all(len(each) == HASH_BYTES for each in proof)
