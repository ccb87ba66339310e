"""Encrypts players' text and dice seeds on their way into the database, which we call sealing.

A sealed value is a mark, its key's fingerprint, a nonce, and the AES-256-GCM ciphertext.
"""

import base64
import hashlib
import re
import secrets
from collections.abc import Sequence

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from bot.store.errors import DamagedValue

PLAIN = "plain"
"""Stands where a fingerprint would, for values that are not sealed."""

_MARK = b"\xffT1"  # No UTF-8 text starts like this.
_HEADER = len(_MARK) + 8
_NONCE = 12


def new_key() -> str:
    return secrets.token_hex(32)


def key_bytes(key: str) -> bytes:
    """A key is 32 random bytes, in hex or base64. A passphrase could be guessed, so it is refused."""
    if re.fullmatch(r"[0-9a-fA-F]{64}", key):
        return bytes.fromhex(key)
    if re.fullmatch(r"[A-Za-z0-9+/_-]{43}=?", key):
        return base64.urlsafe_b64decode(key.rstrip("=") + "=")
    raise ValueError("encryption_keys: each is 32 random bytes in hex or base64. `tableside key` makes one.")


def _fingerprint(key: bytes) -> str:
    return hashlib.sha256(b"tableside key" + key).hexdigest()[:8]


class Codec:
    """Seals with the first key and unseals with any. Without keys it stores bytes as they are."""

    def __init__(self, keys: Sequence[str] = ()) -> None:
        self._ciphers = {_fingerprint(key): AESGCM(key) for key in map(key_bytes, keys)}
        self.writes = next(iter(self._ciphers), PLAIN)
        self.reads = frozenset({PLAIN, *self._ciphers})

    def seal(self, plain: bytes) -> bytes:
        if self.writes == PLAIN:
            return plain
        header, nonce = _MARK + self.writes.encode(), secrets.token_bytes(_NONCE)
        return header + nonce + self._ciphers[self.writes].encrypt(nonce, plain, header)

    def unseal(self, stored: bytes) -> bytes:
        if (fingerprint := _sealed_with(stored)) == PLAIN:
            return stored
        header, nonce, sealed = stored[:_HEADER], stored[_HEADER:][:_NONCE], stored[_HEADER + _NONCE :]
        try:
            return self._ciphers[fingerprint].decrypt(nonce, sealed, header)
        except (KeyError, InvalidTag, ValueError):
            raise DamagedValue from None

    def unseal_or_empty(self, stored: bytes) -> bytes:
        """A damaged value comes back empty, so that it fails where it is parsed and its game is known."""
        try:
            return self.unseal(stored)
        except DamagedValue:
            return b""

    def resealed(self, stored: bytes) -> bytes:
        """`stored` as this codec would have written it. A damaged value is left as it is."""
        try:
            return stored if _sealed_with(stored) == self.writes else self.seal(self.unseal(stored))
        except DamagedValue:
            return stored


def _sealed_with(stored: bytes) -> str:
    return stored[len(_MARK) : _HEADER].decode("latin-1") if stored.startswith(_MARK) else PLAIN
