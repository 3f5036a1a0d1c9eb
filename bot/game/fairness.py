"""Provably fair dealing: a table's chain of server seeds, and how a seed picks each card.

In the code, `secret` is a server seed, `commitment` is its hash, and `seeds` are the players' own.
"""

import hashlib
import hmac
import re

from msgspec import Struct

SECRET_BYTES = 32
CHAIN_LENGTH = 256
_STRIDE = 16
SEED = re.compile("[A-Za-z0-9]{1,32}")


def commitment_to(secret: bytes) -> bytes:
    """The hash of a server seed, which is published before the seed is used."""
    return hashlib.sha256(secret).digest()


def draw_index(secret: bytes, seeds: tuple[str, ...], draw: int, cards_left: int) -> int:
    """Which of the cards left is drawn next. `draw` counts the round's cards from 0."""
    # HMAC hashes a long key first, which would make the seed's public hash the key.
    if len(secret) != SECRET_BYTES:
        raise ValueError(f"a secret is exactly {SECRET_BYTES} bytes")
    message = f"bj1:{','.join(sorted(seeds))}:{draw}".encode("ascii")
    return int.from_bytes(hmac.digest(secret, message, "sha256")) % cards_left


class Chain(Struct, frozen=True):
    """A table's server seeds: links `s[0]` to `s[256]`, each the hash of the next.

    Round `k` of the chain deals from `s[k]`.
    """

    last_link: bytes
    revealed: int
    commitment: bytes  # s[revealed], which is public
    waypoint: bytes  # A link a little way ahead, so that a round takes about 16 hashes, not 128.

    @classmethod
    def start(cls, entropy: bytes) -> "Chain":
        """A new chain, with `entropy` as its last link."""
        return cls(entropy, 0, _hashed(entropy, CHAIN_LENGTH), _waypoint(entropy, 0))

    @property
    def used_up(self) -> bool:
        return self.revealed == CHAIN_LENGTH

    def next_secret(self) -> bytes:
        """The first server seed that has not been revealed."""
        return _hashed(self.waypoint, _links_after_next(self.revealed) % _STRIDE)

    def after_revealing(self, secret: bytes) -> "Chain":
        """The chain once `secret`, its next server seed, has been made public."""
        revealed = self.revealed + 1
        waypoint = _waypoint(self.last_link, revealed) if secret == self.waypoint else self.waypoint
        return Chain(self.last_link, revealed, secret, waypoint)


def _links_after_next(revealed: int) -> int:
    return CHAIN_LENGTH - revealed - 1


def _waypoint(last_link: bytes, revealed: int) -> bytes:
    return _hashed(last_link, _links_after_next(revealed) // _STRIDE * _STRIDE)


def _hashed(link: bytes, times: int) -> bytes:
    for _ in range(times):
        link = commitment_to(link)
    return link
