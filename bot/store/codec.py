"""The one door through which players' text and dice seeds enter and leave the database."""


class Codec:
    """Stores bytes as they are."""

    def seal(self, plain: bytes) -> bytes:
        return plain

    def unseal(self, stored: bytes) -> bytes:
        return stored
