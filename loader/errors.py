"""Every failure that a user can act on. The message says what happened and what to do."""


class KgError(Exception):
    """The base of all errors that `kg` raises on purpose."""


class UsageError(KgError):
    """An argument that can never be right, whatever the library holds."""


class NotFoundError(KgError):
    """No paper, author, topic or query has that name, or several do."""


class UnreadableError(KgError):
    """A whole file cannot be read. The message gives the cause, without the path."""


class DamagedError(KgError):
    """A derived file of the library is missing or broken, and a load can rebuild it."""
