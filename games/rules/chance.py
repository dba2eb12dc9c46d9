"""Shuffles that depend on a game's seed alone, and so are the same in every version of Python."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

SEED_BYTES = 32

T = TypeVar("T")


def shuffled(items: Sequence[T], seed: bytes, purpose: str, counter: int = 0) -> list[T]:
    """Order the items by the 16-byte BLAKE2b hash of "purpose:counter:index", keyed with the seed."""
    keyed = hashlib.blake2b(f"{purpose}:{counter}:".encode(), key=seed, digest_size=16)

    def place(index: int) -> bytes:
        digest = keyed.copy()
        digest.update(b"%d" % index)
        return digest.digest()

    return [items[index] for index in sorted(range(len(items)), key=place)]


def fingerprint(seed: bytes) -> str:
    """A commitment to the seed: its SHA-256, shown from the start so that the deal can be verified at the end."""
    return hashlib.sha256(seed).hexdigest()
