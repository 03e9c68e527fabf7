"""What the round's end will bring, for the board's last card."""

from ..edits.passing_time import ending_within, running_amounts, the_dying
from ..engine.effects import side_or_names
from ..engine.wounds import regainable, regeneration_wait
from ..state.names import names
from ..state.roster import TEMPORARY_HP
from ..state.round import Round
from ..state.value import Value, by_identity


class Outlook(Value, frozen=True):
    text: str
    later: bool = False  # it comes in a later round


def _verb(who: list[int], verb: str) -> str:
    return verb + "s" * (len(who) == 1)


@by_identity
def at_round_end(round: Round) -> list[Outlook]:
    """Running damage, regeneration, bleeding, and the effects that end."""
    if round.closed:
        return []
    found, told = [], set[tuple[str, int]]()
    for effect, who in running_amounts(round).items():
        verb = _verb(who, "heal" if effect.each_round.startswith("+") else "take")
        ends = ", which then ends" * (effect.left == 1)
        found.append(
            Outlook(f"{names(round, who)} {verb} {effect.each_round.lstrip('+')} from {effect.name}{ends}")
        )
        told.update((effect.name, each) for each in who)
    found += _regeneration(round)
    if dying := the_dying(round):
        found.append(Outlook(f"{names(round, dying)} {_verb(dying, 'bleed')} 1"))
    for name, bearers in ending_within(round, 1).items():
        untold = (each for each in bearers if (name, each) not in told)
        present = [each for each in untold if round.member(each).creature.is_present]
        if name == TEMPORARY_HP:
            present = [each for each in present if round.member(each).creature.temp_hp]
        if present:
            found.append(Outlook(f"{name.capitalize()} ends for {side_or_names(round, present)}"))
    return sorted(found, key=lambda each: each.later)


def _regeneration(round: Round) -> list[Outlook]:
    alike: dict[tuple[int, int], list[int]] = {}
    for row in (row for row in round.rows if row.regenerates):
        for creature in row.members:
            if room := regainable(row, creature):
                wait = regeneration_wait(row, creature)
                alike.setdefault((wait, 0 if wait else min(room, row.regenerates or 0)), []).append(
                    creature.id
                )
    return [
        Outlook(
            f"{names(round, who)} {_verb(who, 'regenerate')} "
            + (f"from round {round.number + wait - bool(round.free)}" if wait else str(gain)),
            later=wait > 0,
        )
        for (wait, gain), who in alike.items()
    ]
