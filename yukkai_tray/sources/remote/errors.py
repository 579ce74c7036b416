"""Failures that can be shown and logged: they name a host, and no other part of an address."""

from datetime import timedelta

from yukkai_tray.errors import YukkaiError


class FetchError(YukkaiError):
    def __init__(self, message: str, retry_after: timedelta | None = None, status: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """How long the server asked to be left alone."""
        self.status = status
        """The HTTP status, if that was the failure."""
