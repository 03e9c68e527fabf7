"""The entry line, which says what it will do before Enter. Refusals from anywhere are shown here too."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QWidget

from ...model.input.completion import completions
from ...model.input.entries import read_entry
from ...model.input.request import Request
from ...model.state.value import Refused
from ..store.selection import Selection
from ..store.session_store import SessionStore
from ..toolkit.suggestions import SuggestingField, Suggestion
from ..toolkit.theme import px
from ..toolkit.widgets import ENTER_KEYS, ShortLabel, is_spare_space, is_undo_or_redo, label, set_role

_Standard = QKeySequence.StandardKey
_EXAMPLES = "Such as “ogre 6”, “brand +4”, “1-5 asleep 15”, “mirel: fireball” or “+8 orc”"


class _Field(SuggestingField):
    def event(self, event: QEvent) -> bool:
        if is_undo_or_redo(event) and not self.text():
            return False
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and self._pastes_creatures(event):
                return False
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab and self.suggestions:
                return self.take_highlighted(or_first=True)
        return super().event(event)

    def _pastes_creatures(self, event: QKeyEvent) -> bool:
        if not event.matches(_Standard.Paste):
            return False
        pasted = QGuiApplication.clipboard().text().strip()
        return not self.text() or "\n" in pasted or "\t" in pasted

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_spare_space(event, self):
            self.clear()
            event.ignore()  # the page makes it the main button
        elif event.key() == Qt.Key.Key_Escape:
            self.withdraw()
            self.clear()
        elif not (event.key() in ENTER_KEYS and self.take_highlighted()):
            super().keyPressEvent(event)


class EntryLine(QFrame):
    def __init__(self, store: SessionStore, selection: Selection) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._store, self._selection = store, selection
        self._hint = ""
        self.field = _Field(self._suggest, eager=False)
        self.field.setProperty("role", "entry")
        self.field.setAccessibleName("Entry line")
        self.field.setPlaceholderText("Who, then what")
        self.setFocusProxy(self.field)
        self.preview, self.undo_hint = ShortLabel("muted"), ShortLabel("small")
        self.status = label(role="small")
        self.undo_hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = QHBoxLayout(self)
        row.setContentsMargins(px(12), px(5), px(12), px(5))
        row.setSpacing(px(10))
        row.addWidget(label("›", "muted"))
        row.addWidget(self.field, 3)
        row.addWidget(self.preview, 8)
        row.addWidget(self.undo_hint, 4)
        row.addWidget(self.status)

        self.field.textChanged.connect(self._show_preview)
        self.field.returnPressed.connect(self.carry_out)
        store.shown_changed.connect(self._show_preview)
        store.refused.connect(self._show_refusal)
        store.history_changed.connect(self._show_undo)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._show_focus)
        self._show_preview()
        self._show_undo()

    def _request(self) -> Request:
        return self._store.request()._replace(selected_turns=self._selection.turns)

    def _suggest(self, text: str) -> list[Suggestion]:
        return [Suggestion(each) for each in completions(text, self._request())[:6]]

    def show_hint(self, hint: str) -> None:
        """For the cell that is being edited. A refusal stays until something else is done."""
        self._hint = hint
        if hint or self.preview.property("role") != "bad":
            self._show_preview()

    def _show_preview(self) -> None:
        text, role = self._hint or _EXAMPLES, "muted"
        if self.field.text().strip() and not self._hint:
            try:
                text, role = (
                    read_entry(self.field.text(), self._request()).preview,
                    "",
                )
            except Refused as refusal:
                text = str(refusal)
        set_role(self.preview, role)
        self.preview.set_text(text)

    def _show_refusal(self, message: str) -> None:
        set_role(self.preview, "bad")
        self.preview.set_text(message)

    def _show_undo(self) -> None:
        name = self._store.history.undoText()
        key = QKeySequence(_Standard.Undo).toString(QKeySequence.SequenceFormat.NativeText)
        self.undo_hint.set_text(f"{key} undoes: {name}" if name else "")

    def show_status(self, status: str, is_fault: bool) -> None:
        set_role(self.status, "bad" if is_fault else "small")
        self.status.setText(status)

    def _show_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        set_role(self, "active-card" if new is self.field else "card")

    def carry_out(self) -> bool:
        """False if the entry is refused. It then stays, selected, to be mended or typed over."""
        store, text = self._store, self.field.text()
        self.field.withdraw()
        if not text.strip():
            return True
        try:
            entry = read_entry(text, self._request())
        except Refused as refusal:
            store.refused.emit(str(refusal))
        else:
            with QSignalBlocker(self.field):
                self.field.clear()
                if store.carry_out(entry):
                    return True
                self.field.setText(text)
        self.field.selectAll()
        return False
