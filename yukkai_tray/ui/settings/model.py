"""The local model: whether it is there, and getting it."""

from PySide6.QtWidgets import QProgressBar, QWidget

from yukkai_tray.analysis.model.install import DEFAULT, DOWNLOAD_BYTES
from yukkai_tray.ui.engine import Engine
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.view import View

_STEPS = 1000


class ModelState(Page):
    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._state = label()
        self._bar = QProgressBar()
        self._bar.setAccessibleName("The model's progress")
        self._download = button(f"&Download ({DOWNLOAD_BYTES // 1_000_000} MB)", engine.download_model)
        self._cancel = button("Stop", engine.cancel_download)
        self._retry = button("Try again", engine.check_now)
        top = row(self._state, self._download, self._cancel, self._retry)
        top.setStretch(0, 1)
        layout = column(top, self._bar)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        engine.progressed.connect(self.follow)

    def display(self, view: View) -> None:
        progress, installed = self.engine.progress, view.model_installed
        self._bar.setVisible(progress is not None)
        self._download.setVisible(not installed and not progress)
        self._cancel.setVisible(not installed and progress is not None)
        self._retry.setVisible(installed and not progress and view.model_fault is not None)
        if progress:
            self._state.setText(f"{progress.stage}…")
            self._bar.setRange(0, _STEPS if progress.total else 0)
            self._bar.setValue(_STEPS * progress.done // max(progress.total, 1))
        elif not installed:
            self._state.setText("Not downloaded, so follow-ups are off. Everything else works.")
        else:
            self._state.setText(
                f"Follow-ups are off. {view.model_fault}" if view.model_fault else "✓ The model is ready."
            )


class ModelPage(QWidget):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        about = (
            "A small language model reads your notes, one sentence at a time, and picks out what you owe or "
            "are waiting for. Code works out every time, date and count.\n\n"
            "It runs on this computer, at low priority, and ends when it has nothing to read. The download "
            "comes from huggingface.co. Nothing of yours is sent."
        )
        name = label(DEFAULT.repository, bold=True)
        self.setLayout(column(name, ModelState(engine), label(about, quiet=True), STRETCH, spacing=14))
