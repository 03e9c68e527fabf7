"""Sessions to save: a small skirmish, and evenings of random play that use every kind of edit."""

import random
from contextlib import suppress

from initiative_gui.model.edits import (
    declare,
    dice,
    effects,
    fights,
    hit_points,
    order,
    play,
    roster,
    rules,
    sides,
    surprise,
)
from initiative_gui.model.procedures import PROCEDURES
from initiative_gui.model.recruit import Recruit
from initiative_gui.model.roster import Row, State
from initiative_gui.model.session import new_session, on_round
from initiative_gui.model.value import Refused
from initiative_gui.storage.tables import bundled_catalogue, published_rules

ACTIONS = ("Long sword", "Long bow", "Heavy crossbow", "Fireball", "Find Familiar", "Natural", "Turn undead")


def recruit(name, side, action, count=1, hp=20, **statistics):
    row = Row(name, usual=bundled_catalogue().read_action(action), **statistics)
    return Recruit(row, side, count, ((hp, hp),))


def skirmish(name="Ford", procedure="2e-individual"):
    session = new_session(published_rules(procedure), name)
    recruits = [
        recruit("Brand", "Party", "Long sword", rate="3/2", dex=16),
        recruit("Mirel", "Party", "Fireball", level=5),
        recruit("Orcs", "Foes", "Spear", count=4),
        recruit("Ogre", "Foes", "Natural", size="L"),
    ]
    return session.with_round(roster.add_rows(session.round, recruits))


def seeded_dice(seed):
    chance = random.Random(seed)
    return lambda faces: chance.randint(1, faces)


def played(session, presses, seed=1):
    roll = seeded_dice(seed)
    for _ in range(presses):
        session = play.advance(session, roll)
    return session


def _random_rules(chance):
    procedure = chance.choice(list(PROCEDURES.values()))
    chosen = published_rules(procedure.id)
    for option in procedure.options:
        chosen = chosen.with_option(option.id, chance.choice(list(option.choices)))
    return chosen


def _random_edit(session, chance):
    now, pick = session.round, chance.choice

    def some(things):
        return chance.sample(list(things), min(len(things), chance.randint(1, 2)))

    who, rows, side = some(now.members), some([row.id for row in now.rows]), pick(now.sides).id
    turns = some([turn.id for _, turn in now.turns()])
    rank = pick([step.rank for step in now.steps] or [(0,)])
    entry = pick([entry.id for each in session.fight.rounds for entry in each.log] or [0])
    action, roll = pick(ACTIONS), seeded_dice(chance.random())
    of_round = [
        (roster.add_rows, [recruit("Kobolds", side, action, chance.randint(1, 3))]),
        (roster.add_rows, [recruit("Hireling", now.players_side.id, action, chance.randint(1, 3), hp=None)]),
        (roster.remove, who),
        (roster.split, who),
        (roster.duplicate_rows, rows),
        (roster.move_to_side, rows, side),
        (sides.add_side, f"Side {now.next_id}"),
        (sides.remove_side, side),
        (sides.set_side_bonus, side, chance.randint(-2, 2)),
        (rules.change_rules, _random_rules(chance)),
        (declare.declare, who, bundled_catalogue().read_action(action), rows),
        (declare.set_situation, who, pick(["Hasted", "Slowed"]), pick([True, False])),
        (declare.set_mark, who, pick(["later", "at range"]), True),
        (declare.flip_extra_attack, who),
        (dice.set_die, who, pick([None, 1, 2, 6])),
        (dice.set_total, who, chance.randint(-3, 12)),
        (dice.roll_blank_dice, roll),
        (hit_points.damage, who, chance.randint(1, 25)),
        (hit_points.heal, who, chance.randint(1, 9)),
        (hit_points.set_state, who, pick(list(State))),
        (hit_points.bind, who),
        (hit_points.keep_spell, who),
        (hit_points.disrupt, who),
        (effects.give_effect, who, pick(["asleep", "hasted", "blessed"]), pick([None, 1, 3])),
        (order.hold, who),
        (order.release, who),
        (order.act_now, who),
        (order.free_attack, who),
        (order.out_of_reach, who),
        (order.tick_off, turns, pick([True, False])),
        (order.move_into, turns, rank),
        (order.move_after, turns, rank),
        (order.nudge, turns, pick([True, False])),
        (order.put_back, turns),
        (surprise.ambush, side),
        (surprise.surprise, [side]),
        (surprise.spring_out, who),
        (fights.rest,),
    ]
    of_session = [
        (fights.new_fight,),
        (fights.duplicate_fight,),
        (fights.restart_fight,),
        (fights.finish_fight,),
        (fights.resume_fight,),
        (fights.delete_fight,),
        (fights.switch_fight, pick(session.fights).id),
        (fights.switch_fight, pick(session.fights).id),
        (hit_points.correct_entry, entry, chance.randint(0, 9)),
    ]
    kind, edits = chance.choices([("round", of_round), ("session", of_session), ("next", None)], [6, 1, 3])[0]
    if kind == "next":
        return play.advance(session, roll)
    edit, *arguments = pick(edits)
    if kind == "round":
        return on_round(lambda round: edit(round, *arguments))(session)
    return edit(session, *arguments)


def evening(seed, edits, session=None):
    """The session after each random edit that was not refused."""
    chance = random.Random(seed)
    session = session or skirmish(procedure=list(PROCEDURES)[seed % len(PROCEDURES)])
    for _ in range(edits):
        with suppress(Refused):
            session = _random_edit(session, chance)
            yield session
