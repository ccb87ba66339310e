"""How storage fails. No message here ever holds a statement's parameters."""


class StorageError(Exception):
    """The database could not be reached or written."""


class Conflict(Exception):
    """A write broke a key: someone else got there first, or what it refers to is gone."""
