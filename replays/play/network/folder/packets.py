"""What one file in the shared folder holds, and how it is encrypted.

A packet holds everything that its reader may still lack, so it replaces all earlier packets.
That is why files may be lost, repeated or reordered.
"""

import os
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Annotated, Generic, TypeVar

import msgspec
from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from msgspec import Meta, Raw, Struct

from moviola.replays.play.network import protocol
from moviola.replays.play.network.invitation import key_of
from moviola.replays.play.network.table_state import Receipt

BLOCK_SIZE = 4096  # a packet is padded to a multiple of this
_NONCE_SIZE, _PUBLIC_KEY_SIZE, _SIGNATURE_SIZE = 12, 32, 64

Author = Annotated[str, Meta(pattern=r"^[0-9a-f]{8}\Z")]
"""Random, and different on each computer that uses an invitation."""


class HostPacket(Struct, frozen=True):
    """The whole game so far as one guest saw it: the messages of a new connection."""

    version: int
    serial: protocol.Count  # a later packet has a higher one
    messages: tuple[Raw, ...]
    receipts: dict[Author, Receipt]
    is_your_turn: bool  # so that the home screen need not referee the game


class GuestPacket(Struct, frozen=True):
    """The messages of a guest that the host has not acknowledged."""

    version: int
    author: Author
    acknowledged: protocol.Count  # how many earlier messages there were
    messages: tuple[protocol.GuestAction, ...]
    serial_read: protocol.Count


P = TypeVar("P", HostPacket, GuestPacket)


def _derive(secret: str, purpose: str, size: int) -> bytes:
    return HKDF(SHA256(), size, None, f"moviola folder {purpose}".encode()).derive(secret.encode())


class Channel(Generic[P]):
    """One direction between the host and one invitation. It has its own key and file names."""

    max_size: int

    def __init__(self, secret: str, direction: str, packet_type: type[P]) -> None:
        self.name = _derive(secret, f"{direction} name", 8).hex()
        self._cipher = ChaCha20Poly1305(_derive(secret, f"{direction} key", 32))
        self._packet_type: type[P] = packet_type

    def encrypt(self, packet: P, least_size: int = 0) -> bytes:
        text = msgspec.json.encode(packet).ljust(least_size)
        text += b" " * (-len(text) % BLOCK_SIZE)
        nonce = os.urandom(_NONCE_SIZE)  # not a counter, which a restored backup would repeat
        return nonce + self._cipher.encrypt(nonce, self._signed(text), None)

    def decrypt(self, data: bytes) -> P | None:
        """None unless the data is a whole packet that was written for this channel."""
        try:
            signed = self._cipher.decrypt(data[:_NONCE_SIZE], data[_NONCE_SIZE:], None)
            return msgspec.json.decode(self._verified(signed), type=self._packet_type)
        except (InvalidTag, InvalidSignature, ValueError, RecursionError):
            return None

    def _signed(self, text: bytes) -> bytes:
        return text

    def _verified(self, signed: bytes) -> bytes:
        return signed


class ToHost(Channel[GuestPacket]):
    max_size = 2**20

    def __init__(self, secret: str) -> None:
        super().__init__(secret, "to host", GuestPacket)


class FromHost(Channel[HostPacket]):
    """The host also signs its packets, since all the onlookers know their channel's key."""

    max_size = 2**25

    def __init__(self, secret: str, host_key: str, signing_key: bytes = b"") -> None:
        """`host_key` is the fingerprint in the invitation. Only the host has `signing_key`."""
        super().__init__(secret, "from host", HostPacket)
        self._host_key, self._signing_key = host_key, signing_key

    def _signed(self, text: bytes) -> bytes:
        key = Ed25519PrivateKey.from_private_bytes(self._signing_key)
        return key.public_key().public_bytes_raw() + key.sign(self.name.encode() + text) + text

    def _verified(self, signed: bytes) -> bytes:
        public_key, rest = signed[:_PUBLIC_KEY_SIZE], signed[_PUBLIC_KEY_SIZE:]
        signature, text = rest[:_SIGNATURE_SIZE], rest[_SIGNATURE_SIZE:]
        if _fingerprint(public_key) != self._host_key:
            raise InvalidSignature
        Ed25519PublicKey.from_public_bytes(public_key).verify(signature, self.name.encode() + text)
        return text


def _fingerprint(public_key: bytes) -> str:
    return key_of(urlsafe_b64encode(sha256(public_key).digest()).decode())


def host_key_of(signing_key: bytes) -> str:
    """The fingerprint that invitations give for the host that signs with this key."""
    key = Ed25519PrivateKey.from_private_bytes(signing_key)
    return _fingerprint(key.public_key().public_bytes_raw())
