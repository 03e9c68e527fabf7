"""A fight with targets and figures: Brand on 6, Mirel on 7, Odo on 8 and eight archers on 9."""


def at_count(start, count, *faces):
    """The program's next dice are `faces`, and ones after them."""
    gm = start("crossroads.csv")
    gm.go_to_count(count)
    left = iter(faces)
    gm.window.store.roll = lambda _: next(left, 1)
    gm.inputs = 0
    return gm


def hit_points(gm, name):
    return [member.hp for row in gm.round.rows if row.name == name for member in row.members]


def typed(gm):
    field = gm.page.entry.field
    return field.text(), field.selectedText()
