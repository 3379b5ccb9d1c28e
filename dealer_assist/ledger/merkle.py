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
    """A growing tree that remembers only its peaks, so its memory is logarithmic."""

    def __init__(self, size: int = 0, peaks: Sequence[bytes] = ()) -> None:
        self.size = size
        self._peaks = list(peaks)

    def append(self, entry: bytes) -> bytes:
        """Returns the hashes of the perfect subtrees that end at this leaf, the leaf's first."""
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
