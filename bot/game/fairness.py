"""The hash chain that commits a table to its deals, and the draw that follows from a link."""

import hashlib
import hmac
import re
from functools import lru_cache

from msgspec import Struct

SECRET_BYTES = 32
CHAIN_LENGTH = 256
_STRIDE = 16
SEED = re.compile("[A-Za-z0-9]{1,32}")


def commitment_to(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def draw_index(secret: bytes, seeds: tuple[str, ...], draw: int, cards_left: int) -> int:
    # HMAC hashes a long key first, which would make the public commitment the key.
    if len(secret) != SECRET_BYTES:
        raise ValueError(f"a secret is exactly {SECRET_BYTES} bytes")
    message = f"bj1:{','.join(sorted(seeds))}:{draw}".encode("ascii")
    return int.from_bytes(hmac.digest(secret, message, "sha256")) % cards_left


class Chain(Struct, frozen=True):
    """Links `s[0]` to `s[256]`, each the hash of the next. Round `k` deals from `s[k]`."""

    last_link: bytes
    revealed: int
    commitment: bytes  # s[revealed], which is public

    @classmethod
    def start(cls, entropy: bytes) -> "Chain":
        return cls(entropy, 0, _link(entropy, 0))

    @property
    def used_up(self) -> bool:
        return self.revealed == CHAIN_LENGTH

    def next_secret(self) -> bytes:
        return _link(self.last_link, self.revealed + 1)

    def after_revealing(self, secret: bytes) -> "Chain":
        return Chain(self.last_link, self.revealed + 1, secret)


def _link(last_link: bytes, position: int) -> bytes:
    strides, steps = divmod(CHAIN_LENGTH - position, _STRIDE)
    return _hashed(_waypoint(last_link, strides), steps)


@lru_cache(maxsize=8192)
def _waypoint(last_link: bytes, strides: int) -> bytes:
    """Remembered, so that a round takes about 16 hashes rather than 128."""
    return _hashed(last_link, strides * _STRIDE)


def _hashed(link: bytes, times: int) -> bytes:
    for _ in range(times):
        link = commitment_to(link)
    return link
