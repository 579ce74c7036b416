"""Asks the model, in its own process, which sentences are open follow-ups."""

import base64
import contextlib
import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from yukkai_tray import paths
from yukkai_tray.analysis.model.child import Child, ChildLeftError, ModelError

__all__ = ["MAX_CHARACTERS", "Judge", "ModelError", "Verdict", "default_head"]

MAX_CHARACTERS = 1000


class Verdict(NamedTuple):
    score: float
    """From 0 to 1."""
    follow_up: bool
    waiting: bool
    """A follow-up in which the user waits for someone, rather than owes them something."""
    features: bytes
    """The sentence's vector, as little-endian float16."""


def default_head() -> Path:
    return paths.resource("model/head.npz")


class Judge:
    """Starts the model when asked and lets it end when idle. Any thread may call any method."""

    def __init__(
        self, file: Path, idle_seconds: float = 30, *, head: Path | None = None, timeout: float = 120
    ) -> None:
        """`timeout` is how long the model may go without an answer before it counts as hung."""
        self._file = file.absolute()
        self._head = (head or default_head()).absolute()
        self._idle_seconds = min(idle_seconds, threading.TIMEOUT_MAX)
        self._timeout = timeout
        self._turn = threading.Lock()
        self._state = threading.Lock()
        self._child: Child | None = None
        self._child_identity = ""
        self._closings = 0

    @property
    def identity(self) -> str:
        """Changes when the model or the head does, so stored verdicts can be keyed by it."""
        digest = hashlib.sha256()
        # A file that can't be read is for judge() to report.
        with contextlib.suppress(OSError):
            digest.update(self._head.read_bytes())
            size = self._file.stat().st_size
            with self._file.open("rb") as model:
                # A built model ends with the checksum of all of it.
                model.seek(max(0, size - 4096))
                digest.update(b"%d %b" % (size, model.read()))
        return digest.hexdigest()[:16]

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def judge(self, sentences: Sequence[str]) -> list[Verdict]:
        """One verdict for each sentence, in order. Blocks."""
        if not sentences:
            return []
        closings = self._closings
        request = [sentence.strip()[:MAX_CHARACTERS] for sentence in sentences]
        with self._turn:
            try:
                return self._ask(request, closings)
            except ChildLeftError:
                return self._ask(request, closings)

    def close(self) -> None:
        """Ends the process and every call under way. A later call starts a new one."""
        with self._state:
            self._closings += 1
            if self._child:
                self._child.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _ask(self, request: list[str], closings: int) -> list[Verdict]:
        child = self._running(closings)
        try:
            child.send(request)
            replies = [child.receive(self._timeout) for _ in request]
        except BaseException as error:
            # Whatever it still says would be taken for the answers to the next request.
            child.stop()
            if isinstance(error, TimeoutError):
                raise ModelError(f"The model gave no answer for {self._timeout:g} seconds.") from None
            if isinstance(error, ModelError):
                self._check_open(closings)
            raise
        return [
            Verdict(score, found, waiting, base64.b64decode(row)) for score, found, waiting, row in replies
        ]

    def _running(self, closings: int) -> Child:
        with self._state:
            self._check_open(closings)
            identity = self.identity
            if self._child and identity != self._child_identity:
                self._child.stop()
            if not (self._child and self._child.pid):
                self._child = Child("worker", self._file, self._head, self._idle_seconds)
                self._child_identity = identity
            return self._child

    def _check_open(self, closings: int) -> None:
        if closings != self._closings:
            raise ModelError("The model was stopped.") from None
