"""Turns that lean on the last order: corrections, "and the tree", "a bit more", "undo that"."""

from whichone.homeassistant.act.replies import refusal
from whichone.homeassistant.find.directory import NEAR, Directory
from whichone.homeassistant.find.narrowing import Choice, best
from whichone.homeassistant.memory import Memory, Step
from whichone.homeassistant.planning import Planning, Turn
from whichone.homeassistant.read.cues import NUMBER
from whichone.homeassistant.read.orders import Mention, Order
from whichone.homeassistant.read.reader import Reading
from whichone.homeassistant.selecting import steps_of
from whichone.policy.devices import Findings


def continued(planning: Planning, reading: Reading) -> Turn | None:
    """None unless the turn only makes sense after the last order."""
    memory, last = planning.memory, planning.memory.last
    mentions = [order.mention for order in reading.orders if not order.mention.is_empty]
    if any(order.change for order in reading.orders):
        return None
    if "undo" in reading.roles:
        steps = _undoing(memory)
        return planning.proceed(steps) if steps else (refusal("no_undo"), memory)
    if last is None or not (
        reading.orders and (reading.opener or reading.more or reading.orders[0].spared)
    ):
        return None
    if spared := reading.orders[0].spared:  # "wait, keep the lamp on"
        ids = {f.entity.id for each in spared for f in planning.chooser.fitting(each, bool)}
        steps = [step for step in _undoing(memory) if step.choice.entities[0].id in ids]
        return planning.proceed(steps) if steps and all(each.words for each in spared) else None
    words = [word for mention in mentions for word in mention.words]
    if (
        last.change.number
        and not last.change.way
        and reading.opener == "fix"
        and len(words) == 1
        and NUMBER.fullmatch(words[0])
    ):
        amended = last.order._replace(change=last.change._replace(number=float(words[0])))
        return planning.proceed([Step(amended, last.choice)])  # "no, 21"
    if all(mention.reference == "it" for mention in mentions):
        again = last.order._replace(change=last.change._replace(way=last.change.way * reading.more))
        return (
            planning.proceed([Step(again, last.choice)])
            if again.change and again.change.way
            else None
        )
    return _moved(planning, last, mentions, reading.opener == "fix") if reading.opener else None


def _moved(planning: Planning, last: Step, mentions: list[Mention], is_correction: bool) -> Turn:
    """The last change, for other things. A correction also takes it back from the first ones."""
    chooser, memory = planning.chooser, planning.memory
    if mentions[0].reference == "other":
        steps = [_other(last, mentions[0], chooser.directory)]
        is_correction &= not mentions[0].is_plural
    else:
        said = [with_things(each, last.order.mention, chooser.directory) for each in mentions]
        steps = steps_of([Order(last.change, each) for each in said], chooser, memory)
    if is_correction and all(step.choice.entities for step in steps):
        meant = {entity for step in steps for entity in step.choice.entities}
        back = [step for step in _undoing(memory) if step.choice.entities[0] not in meant]
        steps = [*(step._replace(is_taking_back=True) for step in back), *steps]
    return planning.proceed(steps)


def with_things(mention: Mention, last: Mention, directory: Directory) -> Mention:
    """ "In the hall" takes the things of the last mention, and "the left one" its kind."""
    own, things = directory.things_in(mention.words), directory.things_in(last.words)
    if any(map(directory.is_kind, own)):
        return mention
    if own:
        things = tuple(directory.key(word) for word in things if not word.isdecimal())
        things = things if all(word.isdecimal() for word in own) else things[-1:]
    tries = ((*things[at:], *mention.words) for at in range(len(things)))
    sure = (words for words in tries if any(f.strength >= NEAR for f in directory.fits(words)))
    words = next(sure, mention.words)
    return mention._replace(words=words, is_sweep=last.is_sweep and not own)


def _undoing(memory: Memory) -> list[Step]:
    deeds = [deed for deed in reversed(memory.deeds) if deed.undo and deed.commands]
    return [Step(Order(deed.undo, Mention()), Choice((deed.entity,))) for deed in deeds]


def _other(last: Step, mention: Mention, directory: Directory) -> Step:
    """A rival of the last thing; with none, one of its kind nearby, which is asked about."""
    choice = last.choice
    if not choice.entities:  # the last thing named was not found
        return last
    others = [each for each in choice.rivals if each not in choice.entities]
    is_guess, first = not others, choice.entities[0]
    if is_guess:
        noun = next(filter(directory.is_kind, reversed(last.order.mention.words)), first.noun)
        fits = [f for f in directory.fits(tuple(noun.split())) if f.entity not in choice.entities]
        fits = [fit for fit in fits if fit.entity.domain == first.domain]
        others = [fit.entity for fit in best(fits, lambda fit: fit.strength)] if fits else []
    others = [each for each in others if each.area == first.area] or others
    is_set = mention.is_plural or choice.is_set
    findings = Findings(len(others) > 1 and not is_set, is_guess or is_set)
    return Step(
        last.order._replace(mention=mention),
        Choice(tuple(others), findings, is_set, (*others, first)),
    )
