"""A written entry while the GM edits it."""

from ...model.input.request import WrittenEntry


class Draft:
    """Keeps track of where the who ends, since the text alone cannot tell: `14 save` may lack one."""

    def __init__(self, written: WrittenEntry) -> None:
        self.written = written
        self.who, self.tail = written.who, f" {written.what}"
        self.has_parts = True  # until an edit runs across both
        self.clicked: list[int] = []  # the creatures gathered in the roster

    @property
    def text(self) -> str:
        return self.who + self.tail

    @property
    def is_untouched(self) -> bool:
        return self.has_parts and self.text.rstrip() == self.written.text.rstrip()

    @property
    def takes_who(self) -> bool:
        return self.has_parts and self.written.selects_who

    @property
    def amount_span(self) -> tuple[int, int]:
        """Its start and length. With no amount to replace, the end of the text."""
        amount, start = self.written.amount, len(self.who) + 1
        if amount and self.tail[1:].startswith(amount):
            sign = amount.startswith("+")  # stays, or healing would be typed over as damage
            return start + sign, len(amount.partition(";")[0]) - sign
        return len(self.text), 0

    def follow(self, text: str) -> None:
        if not self.has_parts:
            return
        if text.endswith(self.tail):
            self.who = text.removesuffix(self.tail)
        elif text.startswith(f"{self.who} "):
            self.tail = text.removeprefix(self.who)
        else:
            self.has_parts = False

    def gather(self, who: list[int]) -> list[int]:
        """A second click takes them out again."""
        if set(who) <= set(self.clicked):
            self.clicked = [each for each in self.clicked if each not in who]
        else:
            self.clicked = list(dict.fromkeys([*self.clicked, *who]))
        return self.clicked
