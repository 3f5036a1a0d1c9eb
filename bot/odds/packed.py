"""Keeps cached results small. As Python objects, one game's drills take up to 3 MB."""

import zlib
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from bot.game.cards import Card
from bot.game.hand import Hand

T = TypeVar("T")


class Packed(Generic[T]):
    """A list that is stored compressed, and is rebuilt each time that it is used."""

    __slots__ = ("_data", "_kind")

    def __init__(self, kind: type[list[T]], items: list[T]) -> None:
        self._kind, self._data = kind, zlib.compress(msgspec.msgpack.encode(items))

    def unpack(self) -> list[T]:
        return msgspec.msgpack.decode(zlib.decompress(self._data), type=self._kind)


class Example(Struct, frozen=True, array_like=True):
    """One hand that is looked up at a spot of the chart."""

    hand: Hand
    shown: tuple[Card, ...]  # The dealer's face-up cards.
    chance: float  # The chance that it is dealt.


def encode_examples(examples: list[Example]) -> bytes:
    """Encode a spot's hands, which stay so until a drill asks for them. No hands make no bytes."""
    return msgspec.msgpack.encode(examples) if examples else b""


def decode_examples(encoded: bytes) -> list[Example]:
    return msgspec.msgpack.decode(encoded, type=list[Example])
