"""Painting a scene as large as the window allows."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...reports.scene import Call, Character, ScreenContent
from ..toolkit.painting import LEFT, RIGHT
from ..toolkit.theme import colours

# Everything is laid out on a television's pixels, and scaled to the window.
_WIDTH, _HEIGHT = 1920, 1080
_EDGE, _GAP = 36, 24
_SMALLEST = 20
_ROUND_HEIGHT, _CALLS_HEIGHT = 84, 300
_ROWS_A_COLUMN, _TALLEST_ROW, _MOST_COLUMNS = 12, 104, 4
_WRAPPED = LEFT | Qt.TextFlag.TextWordWrap


class Stage(QWidget):
    def __init__(self, scene: ScreenContent) -> None:
        super().__init__()
        self.setAccessibleName("What the players see")
        self.setMinimumSize(480, 270)
        self.show_scene(scene)

    def show_scene(self, scene: ScreenContent) -> None:
        self.scene = scene
        calls = (("Now", scene.now), ("Next", scene.next))
        told = (f"{title}: {', '.join(call.who)}" for title, call in calls if call)
        self.setAccessibleDescription(". ".join((scene.round, *told)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        area = QRectF(0, 0, self.width() / scale, self.height() / scale)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().window))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            _paint_scene(painter, area.adjusted(_EDGE, _GAP / 2, -_EDGE, -_EDGE), self.scene)


def _paint_scene(painter: QPainter, area: QRectF, scene: ScreenContent) -> None:
    top = QRectF(area.left(), area.top(), area.width(), _ROUND_HEIGHT)
    used = _write(painter, top, scene.round, 60, colours().text, bold=True)
    _write_wrapped(painter, top.adjusted(used + 2 * _GAP, 0, 0, 0), scene.effects, 44, colours().effect)
    now = QRectF(area.left(), top.bottom(), area.width() * 0.6, _CALLS_HEIGHT)
    following = QRectF(now.right() + _GAP, now.top(), area.right() - now.right() - _GAP, now.height())
    if scene.now:
        _paint_call(painter, now, "NOW", scene.now, is_now=True)
        _paint_call(painter, following, "NEXT", scene.next or Call("", (), False))
    else:
        _paint_card(painter, now.united(following))
        _write(
            painter,
            now.united(following).adjusted(_EDGE, 0, 0, 0),
            scene.lull,
            110,
            colours().text,
            bold=True,
        )
    _paint_party(painter, area.adjusted(0, now.bottom() - area.top() + _GAP, 0, 0), scene.party)


def _paint_card(painter: QPainter, box: QRectF, is_now: bool = False) -> None:
    look = colours()
    painter.setPen(QPen(QColor(look.now_edge if is_now else look.line), 5 if is_now else 2))
    painter.setBrush(QColor(look.now if is_now else look.card))
    painter.drawRoundedRect(box, 14, 14)


def _paint_call(painter: QPainter, box: QRectF, title: str, call: Call, is_now: bool = False) -> None:
    _paint_card(painter, box, is_now)
    inside = box.adjusted(_EDGE, _GAP / 2, -_EDGE, -_GAP / 2)
    heading = QRectF(inside.left(), inside.top(), inside.width(), 64)
    words = " · ".join(filter(None, (title, call.when, "simultaneous" if call.tie else "")))
    _write(painter, heading, words, 46, colours().warning if is_now else colours().muted, bold=True)
    below = inside.adjusted(0, heading.height(), 0, 0)
    who = "\n".join(call.who) if len(call.who) < 3 else ", ".join(call.who)
    _write_wrapped(painter, below, who, 132 if is_now else 84, colours().text, bold=is_now)


def _paint_party(painter: QPainter, area: QRectF, party: tuple[Character, ...]) -> None:
    if not party:
        return
    columns = min(_MOST_COLUMNS, max(ceil(len(party) / _ROWS_A_COLUMN), 2 if len(party) > 6 else 1))
    rows = ceil(len(party) / columns)
    width, height = (area.width() + _GAP) / columns, min(_TALLEST_ROW, area.height() / rows)
    size = min(height * 0.6, width / 23)
    name_width = QFontMetricsF(_font(painter, size, bold=True)).horizontalAdvance
    names = min(width * 0.34, max(name_width(each.name) for each in party) + size * 0.6)
    badges = max(name_width(each.when) for each in party)
    for index, character in enumerate(party):
        column, row = divmod(index, rows)
        box = QRectF(area.left() + column * width, area.top() + row * height, width - _GAP, height * 0.92)
        _paint_character(painter, box, character, size, badges and badges + size * 0.5, names)


def _paint_character(
    painter: QPainter, box: QRectF, character: Character, size: float, badges: float, names: float
) -> None:
    look = colours()
    _paint_card(painter, box, character.is_up)
    rest = box.adjusted(size * 0.4, 0, -size * 0.4, 0)
    _write(painter, rest, character.when, size, look.warning if character.is_up else look.muted, bold=True)
    rest.setLeft(rest.left() + badges)
    name = QRectF(rest.left(), rest.top(), names - size * 0.4, rest.height())
    _write(painter, name, character.name, size, look.text if character.can_act else look.muted, bold=True)
    rest.setLeft(rest.left() + names)
    if character.conditions:
        share = rest.adjusted(rest.width() * 0.45 if character.action else 0, 0, 0, 0)
        colour = look.effect if character.can_act else look.bad
        used = _write(painter, share, character.conditions, size * 0.85, colour, bold=True, align=RIGHT)
        rest.setRight(rest.right() - used - size * 0.4)
    _write(painter, rest, character.action, size, look.text)


def _write_wrapped(
    painter: QPainter, box: QRectF, words: str, largest: int, colour: str, bold: bool = False
) -> None:
    for size in range(largest, _SMALLEST, -2):
        painter.setFont(_font(painter, size, bold))
        needed = painter.boundingRect(box, _WRAPPED, words)
        if needed.height() <= box.height() and needed.width() <= box.width():
            break
    painter.setPen(QColor(colour))
    painter.drawText(box, _WRAPPED, words)


def _font(painter: QPainter, size: float, bold: bool) -> QFont:
    font = QFont(painter.font())
    font.setPixelSize(max(1, round(size)))
    font.setBold(bold)
    return font


def _write(
    painter: QPainter,
    box: QRectF,
    words: str,
    size: float,
    colour: str,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> float:
    """One line, made a little smaller and then cut short if it must be. Returns the width that it took."""
    needed = QFontMetricsF(_font(painter, size, bold)).horizontalAdvance(words)
    if needed > box.width():
        size *= max(0.7, 0.96 * box.width() / needed)
    painter.setFont(_font(painter, size, bold))
    metrics = QFontMetricsF(painter.font())
    words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, words)
    return metrics.horizontalAdvance(words)
