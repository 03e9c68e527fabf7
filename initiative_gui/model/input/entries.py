"""Reading an entry: who, then one of the verbs."""

import re

from ..state import limits
from ..state.roster import Creature, State
from ..state.value import Refused
from .request import ParsedEntry, Request
from .roster_verbs import read_newcomers
from .verb import Verb
from .verbs import STATISTIC_VERBS, VERBS
from .who import is_present, read_who, side_named, split_off_who

LONGEST_ENTRY = 300
_ALL_VERBS = (*VERBS.values(), *STATISTIC_VERBS.values())


def read_entry(text: str, request: Request) -> ParsedEntry:
    """Raises `Refused`, with the reason, for an entry that means nothing or would change nothing."""
    limits.at_most(len(text), LONGEST_ENTRY, "characters in an entry")
    text = " ".join(text.replace("−", "-").split())
    if text.startswith("+"):
        return read_newcomers(request, text)
    request, what = split_entry(text, request)
    if not what:
        raise Refused(f"{request.named}: now the damage, +healing, an effect, a state, or : and an action.")
    verb, argument = _verb_in(what, request)
    if not request.who and verb not in (VERBS["die"], VERBS["total"], VERBS["modifier"]):
        raise Refused(f"There is nobody on {request.named}.")
    if verb.example and not argument and verb is not VERBS["target"]:
        wanted = (
            "an action, then perhaps > and a target"
            if verb is VERBS["action"]
            else f"“{verb.example}” or the like"
        )
        raise Refused(f"{request.named}: now {wanted}.")
    return verb.read(request, argument)


def split_entry(text: str, request: Request) -> tuple[Request, str]:
    """The request with its who, and what is said of them."""
    round = request.round
    if sign := re.search(r"[:>]", text):
        who_text, what = text[: sign.start()].strip(), text[sign.start() :]
    else:
        who_text, what = split_off_who(round, text)
    who = read_who(round, who_text, _is_alive if what.lower() == "up" else is_present)
    return request._replace(who=who, side=side_named(round, who_text)), what


def _is_alive(creature: Creature) -> bool:
    return creature.state is not State.DEAD


def _verb_in(what: str, request: Request) -> tuple[Verb, str]:
    for verb in VERBS.values():
        if verb.recognises and verb.recognises(request, what):
            return verb, what
    for verb in _ALL_VERBS:
        if (argument := verb.argument_in(what)) is not None:
            return verb, argument
    word = re.sub(r" [0-9].*", "", what.lower())
    if any(word in verb.words for verb in VERBS.values()):
        raise Refused(f"“{word}” takes no number." + " For the effect, type “held”." * (word == "hold"))
    return VERBS["effect"], what
