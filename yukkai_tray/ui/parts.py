"""Small pieces that the windows share. Each keeps the user's text from being read as markup."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QFont,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QPalette,
    QShortcut,
    QStaticText,
    QTextOption,
    QTransform,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from yukkai_tray.base import paths
from yukkai_tray.wording.times import in_its_direction

GREEN, AMBER, RED, BLUE, GREY = map(QColor, ("#14907a", "#e0900f", "#dc3434", "#3f7fe0", "#8b929a"))
VIOLET = QColor("#9160dc")
PRIORITY_COLOURS = {"low": GREY, "medium": BLUE, "high": AMBER, "critical": RED}
STRETCH = None
_Widget = TypeVar("_Widget", bound=QWidget)


@cache
def icon(state: str) -> QIcon:
    return QIcon(str(paths.resource(f"icons/{state}.svg")))


def mixed(colour: QColor, ground: QColor, share: float) -> QColor:
    """`share` of `colour` on `ground`, which gives tints that suit light and dark themes alike."""
    channels = (
        (colour.red(), ground.red()),
        (colour.green(), ground.green()),
        (colour.blue(), ground.blue()),
    )
    return QColor(*(round(ours * share + theirs * (1 - share)) for ours, theirs in channels))


def muted(palette: QPalette) -> QColor:
    return mixed(palette.windowText().color(), palette.window().color(), 0.66)


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    chosen = QApplication.font()
    chosen.setPointSizeF(chosen.pointSizeF() * scale)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


class _QuietLabel(QLabel):
    """The palette's own colour for lesser text is too faint to read. This one follows a change of theme."""

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, colour = self.palette(), muted(QApplication.palette())
        if palette.color(self.foregroundRole()) != colour:
            palette.setColor(self.foregroundRole(), colour)
            self.setPalette(palette)
        super().paintEvent(event)


def label(
    text: str = "", scale: float = 1, *, bold: bool = False, quiet: bool = False, wrap: bool = True
) -> QLabel:
    made = (_QuietLabel if quiet else QLabel)(
        in_its_direction(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap
    )
    made.setFont(font(scale, bold=bold))
    if wrap:
        # One long word, such as an address, must not widen the window.
        made.setMinimumWidth(60)
    return made


def tinted(widget: _Widget, colour: QColor) -> _Widget:
    """On a rounded patch of colour, which shows through on a light or a dark theme."""
    tint = f"rgba({colour.red()}, {colour.green()}, {colour.blue()}, 40)"
    widget.setObjectName("tinted")
    widget.setStyleSheet(
        f"#tinted {{ background: {tint}; border: none; border-radius: 6px; padding: 5px 8px }}"
    )
    return widget


def selectable(text: QLabel) -> QLabel:
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return text


def button(text: str, pressed: Callable[[], object]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: pressed())
    return made


class Pressable(QAbstractButton):
    """A button that paints itself. Enter presses it too."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def item(menu: QMenu, text: str, chosen: Callable[[], object] | None = None) -> QAction:
    """With nothing to do it is a line of information."""
    action = menu.addAction(literal(text))
    action.setEnabled(chosen is not None)
    if chosen:
        action.triggered.connect(lambda: chosen())
    return action


class _Roomy(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(18, 8)


def scroller(name: str, content: QWidget | QLayout | None = None) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setAccessibleName(name)
    made.setFrameShape(QFrame.Shape.NoFrame)
    if isinstance(content, QLayout):
        content = panel(content, 14)
    if content:
        made.setWidget(content)
        content.setAutoFillBackground(False)
    made.viewport().setAutoFillBackground(False)
    return made


def panel(layout: QLayout, margin: int = 0) -> QFrame:
    made = QFrame()
    layout.setContentsMargins(margin, margin, margin, margin)
    made.setLayout(layout)
    return made


class _WheelFilter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:  # noqa: N802
        if wheel := event.type() == QEvent.Type.Wheel:
            event.ignore()
        return wheel


def without_wheel(control: _Widget) -> _Widget:
    """Scrolling down a page must not change the settings that pass under the pointer."""
    control.installEventFilter(_WheelFilter(control))
    control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return control


def choice(name: str, labels: Mapping[Any, str]) -> QComboBox:
    """Shows the labels. `currentData` gives the key."""
    made = without_wheel(QComboBox())
    made.setAccessibleName(name)
    for value, text in labels.items():
        made.addItem(text, value)
    return made


def choose(box: QComboBox, value: object) -> None:
    box.setCurrentIndex(box.findData(value))


def search_box(hint: str) -> QLineEdit:
    made = QLineEdit(placeholderText=hint, clearButtonEnabled=True, maxLength=200)
    made.setAccessibleName(hint)
    QShortcut(QKeySequence(QKeySequence.StandardKey.Find), made).activated.connect(made.setFocus)
    return made


def table(name: str, *headings: str, stretch: int) -> QTreeWidget:
    made = QTreeWidget()
    made.setAccessibleName(name)
    made.setRootIsDecorated(False)
    made.setItemDelegate(_Roomy(made))
    made.setHeaderLabels(headings)
    made.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    made.header().setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
    made.header().setStretchLastSection(False)
    made.setUniformRowHeights(True)
    return made


def literal(text: str) -> str:
    """In a menu or on a button, `&` would mark a shortcut."""
    return in_its_direction(text).replace("&", "&&")


def row(*parts: QWidget | QLayout | None) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setSpacing(8)
    _fill(layout, parts)
    return layout


def column(*parts: QWidget | QLayout | None, spacing: int = 8) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setSpacing(spacing)
    _fill(layout, parts)
    return layout


def form() -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
    layout.setVerticalSpacing(9)
    layout.setHorizontalSpacing(14)
    return layout


def section(heading: str, *parts: QWidget | QLayout) -> QVBoxLayout:
    return column(label(heading, 1.1, bold=True), *parts, spacing=6)


def _fill(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...]) -> None:
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)


def empty(layout: QLayout) -> None:
    while layout.count() and (entry := layout.takeAt(0)):
        if widget := entry.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := entry.layout():
            empty(inner)


class Holder(QWidget):
    """Holds what is built anew only when its content changes, so that focus and open menus last."""

    def __init__(self) -> None:
        super().__init__()
        self._content: object = None
        self._layout = column()
        self._layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._layout)
        self.hide()

    def hold(self, content: object, build: Callable[[], QWidget | QLayout]) -> None:
        """With no content it is hidden."""
        if content != self._content:
            self._content = content
            empty(self._layout)
            if content:
                _fill(self._layout, (build(),))
            self.setVisible(bool(content))


def wrapped(text: str, chosen: QFont, width: int) -> QStaticText:
    """For painting. Even a single long word is broken, and never cut."""
    # Qt takes two times with a dash between them for one word, and would break it inside a number.
    text = in_its_direction(text).replace("\n", "\u2028").replace("–", "–\u200b")
    made, option = QStaticText(text), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setTextOption(option)
    made.setTextWidth(max(width, 20))
    made.prepare(QTransform(), chosen)
    return made
