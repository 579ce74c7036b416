"""The local model: whether it and its engine are there, getting it, and choosing another."""

from PySide6.QtWidgets import QFileDialog, QLineEdit, QProgressBar

from yukkai_tray.analysis.model.install import DEFAULT, DOWNLOAD_BYTES
from yukkai_tray.analysis.model.models import DEFAULT_NAME
from yukkai_tray.ui import parts
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, label, row
from yukkai_tray.ui.session import READING, Session
from yukkai_tray.ui.settings.form import FormPage
from yukkai_tray.ui.view import View

_STEPS = 1000
_ABOUT = (
    "A small language model reads your notes, one sentence at a time, and picks out what you owe or are "
    "waiting for. Code works out every time, date and count. The model runs on this computer, at low "
    "priority, and ends when idle. Downloads come from huggingface.co, and nothing of yours is sent."
)


class EngineState(Page):
    """How far the engine's build is, or why it failed. It takes no room once the engine is there."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._building, self._bar = label(), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("The engine's progress")
        self._bar.setFixedHeight(8)
        self._failure = parts.selectable(parts.tinted(label(), parts.RED))
        layout = column(self._building, self._bar, self._failure, spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        session.progressed.connect(self.follow)

    def display(self, view: View) -> None:
        text, percent = self.session.engine or ("", None)
        for words, shown in ((self._building, percent is not None), (self._failure, percent is None)):
            words.setText(text)
            words.setVisible(bool(text) and shown)
        self._bar.setVisible(percent is not None)
        self._bar.setValue(percent or 0)


class ModelState(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._state = label()
        self._bar = QProgressBar()
        self._bar.setAccessibleName("The model's progress")
        self._download = button(
            f"&Download ({DOWNLOAD_BYTES / 1e6:.0f} MB)", lambda: session.model_wanted.emit(DEFAULT_NAME)
        )
        self._cancel = button("Stop", session.download_cancelled.set)
        self._retry = button("Try again", self._repair)
        top = row(self._state, self._download, self._cancel, self._retry)
        top.setStretch(0, 1)
        layout = column(top, self._bar)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        session.progressed.connect(self.follow)

    def display(self, view: View) -> None:
        progress, installed = self.session.progress, view.model is not None
        self._bar.setVisible(progress is not None)
        self._download.setVisible(not installed and not progress)
        self._cancel.setVisible(progress is not None and progress.stage != READING)
        self._retry.setVisible(installed and not (progress or self.session.engine) and bool(view.model_fault))
        if progress:
            self._state.setText(f"{progress.stage}…")
            self._bar.setRange(0, _STEPS if progress.total else 0)
            self._bar.setValue(_STEPS * progress.done // max(progress.total, 1))
        elif not installed:
            self._state.setText("Not downloaded, so follow-ups are off. Everything else works.")
        elif self.session.engine:
            self._state.setText("The model is downloaded, and starts as soon as its engine is there.")
        else:
            self._state.setText(
                f"Follow-ups are off. {view.model_fault}" if view.model_fault else "✓ The model is ready."
            )

    def _repair(self) -> None:
        if view := self.session.view:
            self.session.model_wanted.emit(view.settings.model)


class ModelPage(FormPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._name, self._score = label(bold=True), label(quiet=True)
        self._other = QLineEdit(placeholderText="A GGUF file, or a hub id such as owner/name")
        self._other.setAccessibleName("Another model")
        self._back = button("&Back to the default", lambda: session.model_wanted.emit(DEFAULT_NAME))
        self._use_it = button("&Use", self._use)
        self._other.returnPressed.connect(self._use_it.click)
        session.progressed.connect(self.follow)
        another = column(
            label("Another model", bold=True),
            label(
                "Yukkai teaches it to spot follow-ups on this computer, which takes some minutes.", quiet=True
            ),
            row(self._other, button("&File…", self._pick), self._use_it),
            row(self._back, STRETCH),
            spacing=6,
        )
        current = column(self._name, self._score, ModelState(session), EngineState(session), spacing=6)
        self.setLayout(column(label(_ABOUT, quiet=True), current, another, STRETCH, spacing=20))

    def display(self, view: View) -> None:
        super().display(view)
        name, model = view.settings.model, view.model
        self._name.setText(f"The default, built from {DEFAULT.repository}" if name == DEFAULT_NAME else name)
        self._score.setText(f"Score: {model.score:.2f} out of 1 (cross-validated F1)" if model else "")
        self._score.setVisible(model is not None)
        self._back.setVisible(name != DEFAULT_NAME)
        # Another model has to be run before it can be taught.
        self._use_it.setEnabled(not self.session.engine)

    def _pick(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Choose a model", filter="GGUF models (*.gguf)")[0]:
            self._other.setText(path)

    def _use(self) -> None:
        if name := self._other.text().strip():
            self.session.model_wanted.emit(name)
