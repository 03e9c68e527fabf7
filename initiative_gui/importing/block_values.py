"""What the values of a stat block mean, as a roster's cells. The first figure written is the one taken."""

import re

from ..model.catalogue.monsters import find_monster
from ..model.catalogue.tables import Catalogue
from .draft import Draft
from .notation import list_text
from .vocabulary import vocabulary
from .weapon_names import Mention, weapons_in

Values = list[tuple[str, str]]

_DICE = r"\d*d\d+(?: ?[+-] ?\d+\b)?"
# The part of each plain value that goes into the column of the same name.
_FIGURES = {
    "ac": r"^(-? ?\d+)",
    "thac0": r"^(-? ?\d+)",
    "hd": rf"^(\d+(?:-\d+)? ?hp\b|[½¼]|1/[248]\b|{_DICE}|\d+(?:\** ?[+-] ?\d+\b)?)",
    "move": r"^([^;:]{0,40}[\w)\"”'’])",
    "morale": r"^\D{0,20}(\d+)",
    "xp": r"^(?:[IVX\d]+/)?(\d{1,3}(?:,\d{3})+\b|\d+)",
}
_SCANNED = re.compile(r"\b(?=[\dd]*[lO])[\dlO]+(?:d[\dlO]+)?\b")
_NEXT_SENTENCE = re.compile(r"\.\s+(?=[A-Z][a-z]*\s[a-z]+\s)")
_PLAIN = str.maketrans("−–—·☐□", "----  ")
_ONE_HP = r"(\d+)(?: ?\(?[x×@] ?(\d{1,2})\)?)?(?![\dd]|-\d| (?!each|ea\b|and|hp)[a-z]{2})"
_LEVEL = re.compile(
    r"\b(?:LVL?|Lvl?|[Ll]evel)[ :]{0,2}(\d\d?)\b|\b(\d\d?)(?:st|nd|rd|th)[- ][Ll](?:evel|vl)"
    r"|(?<!ave )(?<!v )(?<!as )\b(?:F|C|T|M|MU|P|R|Ftr|Clr|Thf|Wiz|Pr)(\d\d?)(?=[;,:)/]|$)"
)
_DEXTERITY = re.compile(r"\b(?:(?i:dex(?:terity)?|dx)[ :]{0,2}(\d\d?)\b|D ?(\d\d?)[,; ]+Co?n? ?\d)")
_ABILITIES = re.compile(r"\b(?:S|Str|STR) ?\d.*")
_BODY = re.compile(r"claw|bite|sting|tail|horn|gore|talon|beak|hoof|hooves|tentacle|fist|touch", re.I)
_ARMED = re.compile(r"(?:armed with|wield(?:s|ing)?)([^.;]{0,80})")
_BHAKASHAL = re.compile(r"\bLV ?\d|\d/\d+ ?\[\d+/")


def fill_draft(draft: Draft, values: Values, catalogue: Catalogue) -> Draft:
    """`draft` has the heading's name and count, and the block's whole text as its notes."""
    values = _tidied(values)
    written = dict(reversed(values))
    given = written | {
        field: _SCANNED.sub(lambda figure: figure[0].replace("l", "1").replace("O", "0"), written[field])
        for field in ("ac", "thac0", "hd", "hp", "attacks", "damage", "morale")
        if field in written
    }
    whole = _plain(draft["notes"])
    for column, pattern in _FIGURES.items():
        if figure := re.search(pattern, given.get(column, "")):
            draft = draft.with_cell(column, re.sub(r"\** ?([+-]) ?", r"\1", figure[1]))
    if not draft["morale"] and (morale := vocabulary().morale.get(given.get("morale", "").lower())):
        draft = draft.with_guess("morale", str(morale), f"The low end of “{given['morale']}”.")
    for column, finder in (("dex", _DEXTERITY), ("level", _LEVEL)):
        if (found := finder.search(whole)) and not (column == "level" and draft["hd"] and found[3]):
            draft = draft.with_cell(column, next(filter(None, found.groups())))
    draft = _with_size(_with_hit_points(draft, given), given.get("size", ""), catalogue)
    draft = _with_attack(draft, given, _weapons(values, given, whole, catalogue), whole)
    for field, value in written.items():
        if value != given[field] and draft[field]:
            draft = draft.with_guess(field, draft[field], f"Taken for “{value[:40]}”.")
    return draft


def _tidied(values: Values) -> Values:
    """Without prose that follows a value, or dashes that are only punctuation: `AC-5, HD-2`."""
    values = [(field, _plain(_NEXT_SENTENCE.split(value, 1)[0])) for field, value in values]
    if any(field in ("hd", "hp") and value.startswith("-") for field, value in values):
        return [(field, value.removeprefix("-").lstrip()) for field, value in values]
    return values


def _plain(value: str) -> str:
    return " ".join(value.translate(_PLAIN).split()).strip(" ;:,.*_|")


def _with_hit_points(draft: Draft, given: dict[str, str]) -> Draft:
    text = given.get("hp", "")
    if beside_dice := re.search(r"\((\d+)(?:/\d+)* ?hp\)", given.get("hd", "")):
        text = text or beside_dice[1]
    count = int(draft["count"]) if draft["count"].isdecimal() else None
    if rolled := re.match(rf"({_DICE})|(\d+-\d+)\b", text):
        return (
            draft.with_cell("hp", rolled[1])
            if rolled[1]
            else draft.with_cell("hd", draft["hd"] or f"{rolled[2]} hp")
        )
    if wounded := re.match(r"(\d+) ?(?:\((?:normally|of|max\w*|out of) |of |/)(\d+)(?![\d/])", text):
        now, most = int(wounded[1]), int(wounded[2])
        return draft.with_cell("hp", f"{now}/{most}" if now < most else str(now))
    listed = re.match(rf"{_ONE_HP}(?:(?:,? and |[,/] ?| ){_ONE_HP})*", text) or re.match(r"\d+", text)
    if not listed:
        return draft
    pairs = re.findall(_ONE_HP, listed[0])
    if sum(int(times or 1) for _, times in pairs) != count:
        turned = [(second, first) if second else (first, "") for first, second in pairs]  # `2×10, 3×8`
        pairs = turned if sum(int(times or 1) for _, times in turned) == count else pairs
    figures = [hp for hp, times in pairs for _ in range(int(times or 1))]
    if len(figures) < 2 or len(figures) == count or not draft["count"]:
        return draft.with_cell("hp", ", ".join(figures))
    if count is None:
        return draft.with_cell("hp", ", ".join(figures)).with_cell("count", "")
    fitted = ", ".join(figures[index % len(figures)] for index in range(min(count, 1000)))
    return draft.with_guess("hp", fitted, f"The block has {len(figures)} figures for a count of {count}.")


def _with_size(draft: Draft, text: str, catalogue: Catalogue) -> Draft:
    if re.match(r"[TSMLHG]\b|tiny|small|man|medium|large|huge|gargantuan", text, re.I):
        return draft.with_cell("size", text[0].upper())
    if monster := find_monster(catalogue, draft["name"]):
        return draft.with_guess("size", monster.size, f"As “{monster.name}” in the monster table.")
    return draft.with_guess("size", "M", "The block gives no size.")


def _weapons(
    values: Values, given: dict[str, str], whole: str, catalogue: Catalogue
) -> tuple[list[Mention], bool]:
    """The weapons named, and whether claws or teeth come before them."""
    where_expected = " ; ".join(given.get(field, "") for field in ("attacks", "damage", "weapons"))
    elsewhere = " ; ".join(value for field, value in values if field not in ("other", "name", "size"))
    for text in (where_expected, elsewhere, " ; ".join(_ARMED.findall(whole))):
        if weapons := weapons_in(text, catalogue):
            return weapons, bool(_BODY.search(text[: weapons[0].start]))
    return [], True


def _with_attack(draft: Draft, given: dict[str, str], armed: tuple[list[Mention], bool], whole: str) -> Draft:
    weapons, natural = armed
    unlabelled = re.search(rf"{_DICE}(?:/{_DICE})*", f"{given.get('attacks', '')} {given.get('ac', '')}")
    damage = _ABILITIES.sub("", given.get("damage", "")).partition(";")[0].strip(" ,")[:100]
    draft = draft.with_cell("damage", damage or (unlabelled[0][:100] if unlabelled else ""))

    actions = list(dict.fromkeys(weapon.action for weapon in weapons))
    usual = "Natural" if natural else actions.pop(0)
    if speed := re.match(r"\d+", given.get("speed", "")):
        if _BHAKASHAL.search(whole):
            usual += f" [segments: {speed[0]}]"
        else:
            draft = draft.with_cell("speed", speed[0])
    draft = draft.with_cell("action", usual).with_cell("actions", list_text(actions))
    if not natural and weapons[0].loose:
        draft = draft.with_guess("action", usual, f"Taken for “{weapons[0].written}”.")

    if attacks := _attacks(given.get("attacks", ""), natural):
        return draft.with_cell("attacks", attacks)
    if natural and "attacks" not in given and (blows := damage.partition(" or ")[0].count("/")):
        return draft.with_guess("attacks", str(blows + 1), "One for each figure of damage.")
    return draft


def _attacks(text: str, natural: bool) -> str:
    """`3/2` is a rate. `2 claws/1 bite` and `2 × claw (1d4), 1 × bite (1d6)` are added up."""
    if rate := re.match(r"(\d) ?/ ?(\d)\b(?! ?/)", text):
        return f"{rate[1]}/{rate[2]}"
    first_choice = re.split(r" or |;", re.sub(rf"\([^()]*\)|\+\d|{_DICE}", "", text))[0]
    counts = [
        re.match(r"\W*(\d{1,3})?", part) for part in re.split(r",|/|\+| and ", first_choice) if part.strip()
    ]
    each = [int(count[1] or 1) for count in counts if count]
    if not each or re.match(r"nil|none|0|see|special", text, re.I):
        return ""
    # After a bare number, a comma only leads on to something else.
    return str(sum(each) if natural and not re.match(r"\d+,", first_choice) else each[0])
