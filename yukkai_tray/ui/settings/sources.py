"""What Yukkai reads, and how each source is doing."""

import os
from pathlib import PurePath
from typing import Any

from PySide6.QtWidgets import QFileDialog, QLayout, QLineEdit, QTreeWidgetItem, QWidget

from yukkai_tray.actions.health import age_of
from yukkai_tray.domain.feeds import Feed
from yukkai_tray.domain.sources import Source
from yukkai_tray.ui import dialogs, parts
from yukkai_tray.ui.corrections import LEADS
from yukkai_tray.ui.page import Page
from yukkai_tray.ui.parts import STRETCH, button, column, form, label, row, section
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.settings.adding import ConnectButtons, FileButtons
from yukkai_tray.ui.view import View
from yukkai_tray.wording.times import clip, count, in_its_direction

_STATES = {"unread": "Reading…", "ok": "OK", "partial": "Partly read", "broken": "Can't be read"}
_PROBLEMS_SHOWN = 4


class SourceList(Page):
    def __init__(self, session: Session, *, fitted: bool = False) -> None:
        """Fitted, it is as high as its rows, and leaves out each source's own settings."""
        super().__init__(session)
        self._fitted = fitted
        self._sources: list[Source] | None = None
        self._feeds: dict[str, Feed] = {}
        self._folders: set[str] = set()
        self._tree = parts.table("Sources", "Source", "Kind", "Holds", "State", stretch=0)
        self._tree.currentItemChanged.connect(self._explain)
        self._about, self._options = parts.selectable(label(quiet=True)), parts.Holder()
        self._remove = button("&Remove", self._remove_current)
        self._confirm = button("It is &meant to be empty", self._confirm_current)
        about = row(self._about, self._confirm, self._remove)
        about.setStretch(0, 1)
        layout = column(self._tree, about, self._options)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def display(self, view: View) -> None:
        feeds = {feed.spec["mirror"]: feed for feed in view.feeds if feed.kind == "subscription"}
        if (view.sources, feeds) == (self._sources, self._feeds):
            return
        self._feeds = feeds
        known, chosen = {source.path for source in self._sources or view.sources}, self._current()
        self._tree.clear()
        self._sources = view.sources
        for source in view.sources:
            unit = {"calendar": "upcoming item", "tasks": "open task", "notes": "item"}[source.kind]
            holds = "" if source.items is None else count(source.items, unit)
            feed = feeds.get(source.path)
            name, stale = feed.name if feed else PurePath(source.path).name, bool(feed and feed.error)
            entry = QTreeWidgetItem(
                self._tree,
                [name, source.kind.capitalize(), holds, "Old copy" if stale else _STATES[source.state]],
            )
            entry.setForeground(3, parts.RED if source.problems or stale else parts.GREEN)
            if source.path not in known or (source.path == chosen.path if chosen else source.problems):
                self._tree.setCurrentItem(entry)
        if view.sources and not self._current():
            self._tree.setCurrentIndex(self._tree.model().index(0, 0))
        self._explain()
        # Not on this thread, since a network drive may be slow to answer.
        self.session.ask(
            lambda _: {it.path for it in view.sources if os.path.isdir(it.path)}, self._note_folders
        )
        if self._fitted:
            rows = min(len(view.sources), 6) * self._tree.sizeHintForRow(0)
            self._tree.setFixedHeight(rows + self._tree.header().sizeHint().height() + 6)

    def _note_folders(self, folders: set[str]) -> None:
        self._folders = folders - self._feeds.keys()
        self._explain()

    def _current(self) -> Source | None:
        index = self._tree.currentIndex()
        return self._sources[index.row()] if self._sources and index.isValid() else None

    def _explain(self) -> None:
        source = self._current()
        self._remove.setEnabled(source is not None)
        self._confirm.setVisible(bool(source and source.emptied))
        if source is None:
            self._options.hold(None, QWidget)
            self._about.setText(
                "Calendars (.ics), tasks (todo.txt, Markdown, org, Taskwarrior, CSV) and notes."
            )
            return
        lines = [f"{PurePath(each.path).name}: {clip(each.message, 200)}" for each in source.problems]
        lines += [f"Skipped {PurePath(each.path).name}: {each.message}" for each in source.skipped]
        if len(lines) > _PROBLEMS_SHOWN:
            lines[_PROBLEMS_SHOWN:] = [
                f"…and {len(lines) - _PROBLEMS_SHOWN} more: `yukkai source list` has them."
            ]
        feed, view = self._feeds.get(source.path), self.session.view
        where = f"{age_of(feed, view.present)}. {feed.error}" if feed and view else source.path
        self._about.setText(in_its_direction("\n".join([where, *lines])))
        if not self._fitted:
            content = source.path, source.lead, source.exclude, source.path in self._folders
            self._options.hold(content, lambda: self._options_of(source))

    def _options_of(self, source: Source) -> QLayout:
        def save(**changes: Any) -> None:
            self.session.do(lambda actions: actions.set_source(source.path, **changes))

        fields = form()
        if source.kind == "calendar":
            leads = LEADS if source.lead is None else {source.lead: f"{source.lead} min"} | LEADS
            lead = parts.choice(
                "Lead time", {"auto": "As usual", **{it: f"{leads[it]} before" for it in sorted(leads)}}
            )
            parts.choose(lead, "auto" if source.lead is None else source.lead)
            lead.activated.connect(lambda: save(lead=lead.currentData()))
            fields.addRow("Remind me", row(lead, STRETCH))
        if source.path in self._folders:
            names = QLineEdit("; ".join(source.exclude), placeholderText="Folders, such as Archive; Old/*")
            names.setAccessibleName("Folders to leave out")

            def typed() -> None:
                if names.isModified():
                    names.setModified(False)
                    save(exclude=[it.strip() for it in names.text().split(";")])

            def pick() -> None:
                path = PurePath(QFileDialog.getExistingDirectory(self, "Leave out a folder", source.path))
                if PurePath(source.path) in path.parents:
                    save(exclude=[*source.exclude, f"/{path.relative_to(source.path).as_posix()}"])
                elif path.parts:
                    dialogs.complain(f"Choose a folder inside {source.path}.")

            names.editingFinished.connect(typed)
            fields.addRow("Leave out", row(names, button("&Choose…", pick)))
        return fields

    def _confirm_current(self) -> None:
        if source := self._current():
            self.session.do(lambda actions: actions.confirm_empty(source.path))

    def _remove_current(self) -> None:
        if (source := self._current()) and self.session.view:
            dialogs.confirm(
                "Stop reading this source? Your files are left as they are.",
                self._feeds[source.path].name if source.path in self._feeds else source.path,
                "Remove",
                lambda: self.session.do(lambda actions: actions.remove_source(source.path)),
                asks=self.session.view.settings.confirmations != "minimal" or source.path in self._feeds,
            )


class SourcesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        files = FileButtons(session)
        adders = section("Add a source", ConnectButtons(session, files), files)
        layout = column(SourceList(session), adders, spacing=14)
        layout.setStretch(0, 1)
        self.setLayout(layout)
