"""The tray's menu, which the home window also offers for desktops that have no tray."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from yukkai_tray.ui import answers, choices, dialogs
from yukkai_tray.ui.corrections import corrections
from yukkai_tray.ui.parts import item, literal
from yukkai_tray.ui.session import Session
from yukkai_tray.ui.view import Row, View, status_lines
from yukkai_tray.ui.windows import Windows
from yukkai_tray.wording.notices import hidden_words
from yukkai_tray.wording.times import clip

_LISTED = 7
_TROUBLES = 4
_WIDTH = 58


class Menu(QMenu):
    def __init__(self, session: Session, windows: Windows, leave_sample: Callable[[], None] | None) -> None:
        super().__init__()
        self._session = session
        self._windows = windows
        self._leave_sample = leave_sample
        self._built_from: object = None
        self._spelling: Callable[[str], str] | None = None
        session.changed.connect(self._refresh)
        # Some panels draw the menu themselves and never announce it, so it is also kept current above.
        self.aboutToShow.connect(self._refresh)

    def spell(self, spelling: Callable[[str], str]) -> None:
        """From now on, each label goes through this."""
        self._spelling, self._built_from = spelling, None
        self._refresh()

    def _refresh(self) -> None:
        if (view := self._session.view) is None or self.isVisible():
            return
        rows = view.awake
        listed = [(row.alert, row.words, [choice.label for choice in row.snoozes]) for row in rows[:_LISTED]]
        progress = self._session.progress and self._session.progress.stage, self._session.building
        undo = view.last_action and view.last_action.text
        content = listed, len(rows), status_lines(view), view.troubles, view.settings, progress, undo
        if content != self._built_from:
            self._built_from = content
            for submenu in self.findChildren(QMenu):
                submenu.deleteLater()
            self.clear()
            self._build(view, rows)
            if self._spelling:
                _respell(self, self._spelling)

    def _build(self, view: View, rows: list[Row]) -> None:
        session, windows = self._session, self._windows
        for line in status_lines(view):
            item(self, clip(line, _WIDTH), windows.today if view.sources else windows.welcome)
        if session.progress:
            item(self, f"{session.progress.stage}…", partial(windows.settings, "Model"))
        if session.building:
            item(self, session.building, partial(windows.settings, "Model"))
        for trouble in view.troubles[:_TROUBLES]:
            text = f"A problem in Settings › {trouble.page}" if view.settings.hide_titles else trouble.text
            item(self, f"⚠ {clip(text, _WIDTH)}", partial(windows.settings, trouble.page))
        self.addSeparator()
        for row in rows[:_LISTED]:
            self._add_alert(row)
        if len(rows) > _LISTED:
            item(self, f"{len(rows) - _LISTED:,} more in the inbox…", windows.inbox)
        if not rows:
            item(self, "Nothing is pending")
        if action := view.last_action:
            text = "Undo the last action" if view.settings.hide_titles else f"Undo: {action.text}"
            item(self, clip(text, _WIDTH), partial(answers.undo, session))
        self.addSeparator()
        item(self, "Check now", session.check_wanted.emit)
        self._add_focus(view)
        item(self, "Pause" if view.settings.enabled else "Resume", partial(self._switch, view))
        self.addSeparator()
        item(self, "Today", windows.today)
        item(self, "Inbox", windows.inbox)
        item(self, "Reminders", windows.reminders)
        item(self, "Tell Yukkai…", windows.tell)
        item(self, "Settings", windows.settings)
        item(self, "Help: check my set-up", partial(windows.settings, "Help"))
        self.addSeparator()
        if self._leave_sample:
            item(self, "Leave the sample, and use my own files", self._leave_sample)
        strict = view.settings.confirmations == "strict"
        warning = "Quit Yukkai?", "No reminder comes until you start it again.", "Quit"
        item(self, "Quit", partial(dialogs.confirm, *warning, QApplication.exit, asks=strict))

    def _add_alert(self, row: Row) -> None:
        session, words = self._session, row.words
        title, body = (
            hidden_words(row.alert, row.settings, row.present) if row.settings.hide_titles else words[:2]
        )
        menu = self.addMenu(literal(clip(title, _WIDTH)))
        item(menu, clip(body.partition("\n")[0], _WIDTH), partial(self._windows.inbox, row.alert.id))
        menu.addSeparator()
        choices.fill(menu, answers.choices_for(session, row))
        if event := row.alert.event:
            menu.addSeparator()
            choices.fill(menu, corrections(session, event))

    def _add_focus(self, view: View) -> None:
        def start(minutes: int | None = None, until_next_event: bool = False) -> None:
            self._session.do(lambda actions: actions.start_focus(minutes, until_next_event=until_next_event))

        if view.focus_until:
            item(self, "Stop focus", lambda: self._session.do(lambda actions: actions.stop_focus()))
            return
        menu = self.addMenu("Focus")
        item(menu, "For 25 minutes", partial(start, 25))
        item(menu, "For 1 hour", partial(start, 60))
        item(menu, "Until the next event", partial(start, None, True) if view.next_event else None)
        item(menu, "Until I stop it", start)

    def _switch(self, view: View) -> None:
        enabled = view.settings.enabled
        dialogs.confirm(
            "Pause Yukkai?",
            "Nothing is shown, not even reminders, until you resume.",
            "Pause",
            lambda: self._session.do(lambda actions: actions.configure({"enabled": not enabled})),
            asks=enabled and view.settings.confirmations == "strict",
        )


def _respell(menu: QMenu, spelling: Callable[[str], str]) -> None:
    submenus = {it.menuAction(): it for it in menu.findChildren(QMenu)}
    for action in menu.actions():
        action.setText(spelling(action.text()))
        if action in submenus:
            _respell(submenus[action], spelling)
