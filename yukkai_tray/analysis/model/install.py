"""Builds the default model on this computer from its publisher's weights."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from yukkai_tray import paths
from yukkai_tray.analysis.model.child import Child, ModelError
from yukkai_tray.analysis.model.download import Pin, download, size_on_disk, verify
from yukkai_tray.errors import YukkaiError

Progress = Callable[[str, int, int], None]

_MEGABYTE = 1_000_000
_POLL_SECONDS = 0.1
_BUILD_SILENCE_SECONDS = 600


class Recipe(NamedTuple):
    """Which weights to fetch, and how many of their blocks to keep."""

    repository: str
    revision: str
    pins: tuple[Pin, ...]
    blocks: int
    built_bytes: int

    @property
    def file_name(self) -> str:
        return f"{self.repository.rpartition('/')[2].lower()}-{self.revision[:7]}-{self.blocks}.gguf"

    @property
    def download_bytes(self) -> int:
        return sum(pin.size for pin in self.pins)


DEFAULT = Recipe(
    repository="HuggingFaceTB/SmolLM2-360M-Instruct",
    revision="a10cc1512eabd3dde888204e902eca88bddb4951",
    pins=(
        Pin("config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
        Pin("tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
        Pin(
            "model.safetensors", 723674912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"
        ),
    ),
    blocks=18,
    built_bytes=130 * _MEGABYTE,
)
DOWNLOAD_BYTES = DEFAULT.download_bytes


def default_file() -> Path:
    """Where the default model is. The file exists only when it is complete."""
    return paths.models() / DEFAULT.file_name


def install(progress: Progress, cancelled: Callable[[], bool] = lambda: False) -> Path:
    """Downloads, verifies and builds the default model unless it is there. Blocks.

    `progress` gets the stage ("Downloading", "Verifying" or "Building"), how much is done and the total.
    """
    return Installation(DEFAULT, paths.models(), progress, cancelled).run()


class Installation:
    """One try at making a recipe's file in a folder."""

    def __init__(
        self, recipe: Recipe, folder: Path, progress: Progress, cancelled: Callable[[], bool]
    ) -> None:
        self._recipe = recipe
        self._file = folder.absolute() / recipe.file_name
        self._work = self._file.with_suffix(".partial")
        self._progress = progress
        self._cancelled = cancelled
        self._reported: tuple[str, int] | None = None

    def run(self) -> Path:
        if not self._file.exists():
            self._make()
        # Also when the model is there: an earlier try may have ended just before this.
        shutil.rmtree(self._work, ignore_errors=True)
        return self._file

    def _make(self) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._turn():
                if not self._file.exists():
                    self._work.mkdir(exist_ok=True)
                    self._check_space()
                    self._fetch()
                    self._build().replace(self._file)
        except OSError as error:
            cause = error.strerror or error
            raise YukkaiError(f"The model could not be saved in {self._file.parent}: {cause}.") from error

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        """Waits for any other process that is installing, and shows how far it has come."""
        import filelock

        lock = filelock.FileLock(self._file.with_suffix(".lock"))
        while not lock.is_locked:
            try:
                lock.acquire(timeout=_POLL_SECONDS)
            except filelock.Timeout:
                with contextlib.suppress(FileNotFoundError):  # it may be tidying up
                    self._report("Downloading", self._held(), self._recipe.download_bytes)
        try:
            yield
        finally:
            lock.release()

    def _held(self) -> int:
        return sum(min(pin.size, size_on_disk(self._work / pin.name)) for pin in self._recipe.pins)

    def _check_space(self) -> None:
        needed = self._recipe.download_bytes - self._held() + self._recipe.built_bytes
        free = shutil.disk_usage(self._work).free
        if free < needed:
            raise YukkaiError(
                f"The model needs {needed / _MEGABYTE:,.0f} MB free in {self._file.parent}, "
                f"which has {free / _MEGABYTE:,.0f} MB."
            )

    def _fetch(self) -> None:
        endpoint = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        base = f"{endpoint}/{self._recipe.repository}/resolve/{self._recipe.revision}"
        for pin, report in self._each_pin("Downloading"):
            download(f"{base}/{pin.name}", self._work / pin.name, pin.size, report)
        for pin, report in self._each_pin("Verifying"):
            verify(self._work / pin.name, pin.sha256, report)

    def _each_pin(self, stage: str) -> Iterator[tuple[Pin, Callable[[int], None]]]:
        """Each file, with a callback that turns progress within it into progress through them all."""
        before = 0

        def report(done: int) -> None:
            self._report(stage, before + done, self._recipe.download_bytes)

        for pin in self._recipe.pins:
            yield pin, report
            before += pin.size

    def _build(self) -> Path:
        built = self._work / self._file.name
        done, total, silence = 0, self._recipe.blocks + 1, 0.0
        child = Child("build", self._work, built, self._recipe.blocks)
        try:
            while done < total:
                self._report("Building", done, total)
                try:
                    done, silence = child.receive(_POLL_SECONDS), 0.0
                except TimeoutError:
                    silence += _POLL_SECONDS
                    if silence > _BUILD_SILENCE_SECONDS:
                        raise ModelError("Building the model stalled. Try again.") from None
        finally:
            child.stop()
        self._report("Building", total, total)
        return built

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._cancelled():
            raise YukkaiError("The model's download was cancelled. It will resume where it stopped.")
        # At most a thousand calls a stage, since each may repaint a window.
        step = (stage, 1000 * done // total)
        if step != self._reported:
            self._reported = step
            self._progress(stage, done, total)
