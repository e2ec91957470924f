"""Words for a thing: overgenerated, screened by geometry, and checked by the resolver."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

import numpy as np

from whichone.arrays import Indices
from whichone.caching import new_memory, remembered
from whichone.errors import InputError, show
from whichone.ground.context import Context
from whichone.meaning.concepts import SPEAKER, Concept, Constraint
from whichone.pipeline import LONGEST_TEXT, Pipeline
from whichone.policy.decide import Outcome
from whichone.refer import phrases
from whichone.refer.drafts import Candidates, Draft, Traits, cost, is_simple
from whichone.refer.landmarks import are_alike, kept_with_scene
from whichone.refer.listings import noun_for
from whichone.refer.names import label_of, name_of, split_owner
from whichone.refer.orderings import view_of
from whichone.refer.phrases import (
    THEM,
    Mentions,
    as_repeated,
    counted,
    joined,
    mentions,
    number,
    worded,
)
from whichone.refer.search import single_out
from whichone.refer.splits import Split, prompts, splits
from whichone.refer.traits import answering_to, colours, rivals_of
from whichone.scene import Scene, Thing
from whichone.scene.vocabulary import UNIDENTIFIED, plain
from whichone.words.inflection import countable, is_uncountable, plural, unit_of
from whichone.words.senses import BROADER

_WEIGHED, _SETS_CHECKED = 5, 4  # drafts for each option; sets of options put to the resolver
_NOT_PARALLEL = 1.2  # the cost of each further way of telling the options apart
_SIDE_BY_SIDE = 2.0  # metres
_MOST_LISTED, _CROWD = 3, 50
_COMPARISONS = {"size", "height", "side"}  # kinds of trait that cannot be mixed with others


class Description(NamedTuple):
    text: str
    unique: bool = True  # False if the text fits other things too
    landmarks: Mentions = ()
    has_side: bool = False  # it says left or right, as the speaker sees it


@kept_with_scene
def _descriptions(context: Context) -> dict[int, Description]:
    return {}


class Describer:
    """Speaks of one scene's things. It is cheap to make: what it works out stays with the scene."""

    def __init__(self, resolver: Pipeline, scene: Scene) -> None:
        self._resolver, self._scene = resolver, scene
        self.context = resolver.context(scene)
        self.memory = new_memory(len(scene))

    def furnishings(self) -> list[str]:
        """The ids of everything but walls, floors and the like."""
        return [self.context.ids[row] for row in np.flatnonzero(~self.context.layout.structural)]

    def describe(self, id: str) -> Description:
        """A short, true phrase that singles the thing out of the whole scene, if any does."""
        row, known = self._row(id), _descriptions(self.context)
        if row not in known:
            concept = single_out(self.context, row, self._hear)
            known[row] = _described(concept) if concept else self._one_of(row)
        return known[row]

    def options(
        self, ids: Sequence[str], among: Sequence[str], noun: str, said: Sequence[Constraint] = ()
    ) -> list[Description] | None:
        """A phrase for each of `ids` that tells it from the rest of `among`, or None.

        `noun` is what the speaker called them, which need not be said again. A phrase that stands
        alone has to tell its thing from all of its kind, since a mere "yes" will settle it,
        and must not only repeat what they `said`.
        """
        rows, targets = self._rows([*ids, *among]), [self._row(id_) for id_ in ids]
        drafts = []
        for row in targets:
            found = self._contrasts(row, rows, noun, len(ids) == 1)
            fresh = (draft for draft in found if ids[1:] or not _is_echo(draft, said))
            drafts.append([*islice(fresh, _WEIGHED)])
            if not drafts[-1]:
                return None
        sets = product(*drafts)
        for chosen in islice(filter(self._go_together, sorted(sets, key=_cost)), _SETS_CHECKED):
            concepts = [draft.concept for draft in chosen]
            # Which way to face is said once, after the last option that needs it.
            faced = [at for at, concept in enumerate(concepts) if THEM in concept.walk()]
            bare = [_unfaced(concept) for concept in concepts]
            if all(self._is_understood(*pair, rows) for pair in zip(targets, bare, strict=True)):
                return [
                    _described(concepts[at] if at in faced[-1:] else concept)
                    for at, concept in enumerate(bare)
                ]
        return None

    def in_order(self, ids: Sequence[str]) -> list[str]:
        """As a person would list them: left to right if side by side, or else nearest first."""
        context = self.context.placing(rows := self._rows(ids))
        spread = np.ptp(context.layout.centre[rows], axis=0).max()
        is_group = context.layout.placed[rows].all() and spread < _SIDE_BY_SIDE
        view = view_of(context, rows) if is_group else None
        order = np.lexsort((context.precedence[rows], *(view.places[:1] if view else ())))
        return [context.ids[row] for row in rows[order]]

    def offer(self, id: str, noun: str, said: Sequence[Constraint] = ()) -> Description:
        """A near miss for what the speaker called `noun`, and `said` of it: "the green one".

        With no `noun`, the thing's own is used.
        """
        row, context = self._row(id), self.context
        is_agreed = bool(noun) and not name_of(context, row) and self._is_called(row, noun)
        is_agreed &= not any(code.series for code in context.vocabulary.readings[row].codes)
        kin = answering_to(context, noun if is_agreed else self._noun(row))
        if len(kin) > 1:
            options = self.options([id], [context.ids[other] for other in kin], noun * is_agreed)
            return options[0] if options else Description(self.name([id]), unique=False)
        # The only thing of its kind is offered by what the speaker went by: colour, or place.
        facts = Candidates(context, row, kin[:0], at_a_glance=True).facts
        matchers = {constraint.matcher for constraint in said}
        colour = tuple(fact for fact in facts if fact.kind == "colour")
        places = [fact for fact in facts if fact.constraint.landmarks and matchers - {"colour"}]
        places.sort(key=lambda fact: matchers.isdisjoint({fact.kind, fact.constraint.matcher}))
        for traits in filter(None, ((*colour * ("colour" in matchers), *places[:1]), colour)):
            concept = Draft(self._one(row) if is_agreed else self._noun(row), traits).concept
            if self._is_understood(row, concept, kin):
                return _described(concept)
        return _described(Concept(self._noun(row)))

    def unchecked(self, constraints: Sequence[Constraint], noun: str) -> str:
        """What completes "I can't tell whether ...": "it is red", "they are the tallest"."""
        return phrases.unchecked_phrase(constraints, noun)

    def name(self, ids: Sequence[str]) -> str:
        """A few words for what was chosen: "the blue mug", "both desks", "all three chairs"."""
        rows = self._rows(ids).tolist()
        if len(rows) == 1:
            return _briefly(self.context, rows[0])
        labels = {label_of(self.context, row) for row in rows}
        given = {name_of(self.context, row) for row in rows}
        if len(given) == 1 and all(given) and split_owner(min(given))[0] == "the":
            labels = given
        noun = min(labels) if len(labels) == 1 else "thing"
        has_rest = noun != "thing" and len(answering_to(self.context, noun)) > len(rows)
        if (len(labels) > 1 and len(rows) <= _MOST_LISTED) or (has_rest and len(rows) == 2):
            names = [_briefly(self.context, row) for row in rows]
            if len(set(names)) == len(names):
                return joined("and", names)
        if len(rows) == 2 and not has_rest:
            return f"both {plural(countable(noun))}"
        return counted(len(rows), noun) if has_rest else f"all {counted(len(rows), noun)}"

    def count(self, ids: Sequence[str], noun: str) -> str:
        """ "three mugs" or "three mugs like that", for things that the speaker called `noun`."""
        owner, owned = split_owner(name_of(self.context, self._row(ids[0])))
        is_owned = owner != "the" and noun == plain(f"{owner} {owned}")
        is_all = set(answering_to(self.context, noun)) <= set(self._rows(ids))
        return counted(len(ids), owned if is_owned else noun) + " like that" * (not is_all)

    def splits(self, ids: Sequence[str]) -> list[Split]:
        """The open questions that would divide these things."""
        rows = self._rows(ids)
        return list(splits(self.context.placing(rows), rows)) if len(ids) > 1 else []

    def prompts(self, ids: Sequence[str], said: Concept, subject: str) -> Iterator[Split]:
        """Ways to ask for more about `subject`, of which `said` was not enough."""
        rows = self._rows(ids)
        return prompts(self.context.placing(rows), rows, said, subject)

    def _row(self, id: str) -> int:
        if not isinstance(id, str) or id not in self._scene:
            raise InputError(f"the scene has no object with the id {show(id)}")
        return self.context.rows[id]

    def _rows(self, ids: Iterable[str]) -> Indices:
        return np.array([self._row(id_) for id_ in dict.fromkeys(ids)], dtype=np.intp)

    def _hear(self, concept: Concept, among: Indices | None = None) -> Outcome:
        ids = None if among is None else [self.context.ids[row] for row in among]
        return self._resolver.pick(worded(as_repeated(concept))[:LONGEST_TEXT], self._scene, ids)

    def _noun(self, row: int) -> str:
        return noun_for(self.context, [row])

    def _contrasts(self, row: int, among: Indices, said: str, is_alone: bool) -> Iterator[Draft]:
        """Drafts that mention only what differs: the name, or else the kind, or else neither."""
        context, others = self.context, among[among != row]
        name, label = name_of(context, row), label_of(context, row)
        # Two captions are told apart by what they say, though one has "office chair" for "chair".
        shared = said * (context.nouns.singular(said) in context.vocabulary.readings[row].synonyms)
        for noun in filter(None, (name, shared, label * (label != UNIDENTIFIED))):
            kin = rivals_of(context, row, noun)
            # "The one in the study" must not pass a heater off as the boiler that was asked for.
            is_agreed = self._is_called(row, said) if said else noun == name
            if len(kin) and np.isin(others, kin).all() and is_agreed:
                noun, kin = self._one(row), np.union1d(kin, rivals_of(context, row, said or noun))
            candidates, is_in_question = self._at_a_glance(row, kin.tobytes()), np.isin(kin, others)
            if not is_alone and not is_in_question.all():
                # What is plainly true of all the things in question goes without saying.
                firm = (fact for fact in candidates.facts if fact.kind not in ("near", "corner"))
                given = [fact.spared for fact in firm if fact.spared[is_in_question].all()]
                rivals = kin[np.all(given, axis=0) | is_in_question]
                candidates = self._at_a_glance(row, rivals.tobytes())
            yield from candidates.drafts(noun)

    @remembered
    def _at_a_glance(self, row: int, rivals: bytes) -> Candidates:
        """One turn may weigh several questions about the same things."""
        return Candidates(self.context, row, np.frombuffer(rivals, np.intp), at_a_glance=True)

    def _go_together(self, drafts: Sequence[Draft]) -> bool:
        """Whether they are of one pattern, and no two landmarks could be mixed up."""
        kinds = {traits[-1].kind for _, traits in drafts if traits}
        places = (trait for _, traits in drafts for trait in traits if trait.kind != "area")
        marks = {mark for trait in places for mark in trait.constraint.landmarks} - {THEM, SPEAKER}
        is_mixed = len(drafts) > 2 and bool(kinds) and len({noun for noun, _ in drafts}) > 1
        return (
            not is_mixed
            and (len(kinds) == 1 or kinds.isdisjoint(_COMPARISONS))
            and not any(
                are_alike(self.context.nouns, first.noun, second.noun)
                for first, second in combinations(marks, 2)
                # "The big table" and "the small table" are told apart.
                if not (first.constraints and second.constraints)
            )
        )

    def _one(self, row: int) -> str:
        """What stands for a noun that is agreed on. Nothing does for "bread"."""
        label = label_of(self.context, row)
        if unit_of(label) == "pair" or self.context.is_group(row):
            return "ones"
        return label if is_uncountable(label) and not name_of(self.context, row) else "one"

    def _is_called(self, row: int, noun: str) -> bool:
        found = self.context.words.candidates(noun)
        return bool((found.fit[found.rows == row] >= BROADER).any())

    def _is_understood(self, row: int, concept: Concept, among: Indices) -> bool:
        """Whether it would lead to the thing if the speaker said it back."""
        heard = self._hear(concept, among)
        return heard.decision != "none" and heard.order[0] == row

    def _one_of(self, row: int) -> Description:
        """Narrow it down as far as one fact can, and say how many are left."""
        context, noun = self.context, self._noun(row)
        rivals = rivals_of(context, row, noun)
        traits = _narrowest(Candidates(context, row, rivals)) if len(rivals) else ()
        rivals = rivals[traits[0].spared] if traits else rivals
        if not len(rivals):
            return _described(Draft(noun, traits).concept)._replace(unique=False)
        looks = _appearance(context.things[row])
        is_twin = all(_appearance(context.things[rival]) == looks for rival in rivals)
        amount = number(len(rivals) + 1) + " identical" * is_twin
        owner, owned = split_owner(noun)
        if owner != "the":
            amount, noun = f"{owner} {amount}", owned  # "one of Anna's two red mugs"
        concept = Draft(plural(phrases.unit_for(noun)), traits).concept
        return Description(worded(concept, f"one of {amount}"), False, mentions(concept))


@kept_with_scene
def _briefly(context: Context, row: int) -> str:
    """What tells the thing from all its kind, at a glance if it can; or else narrows it."""
    noun = noun_for(context, [row])
    rivals = rivals_of(context, row, noun)
    candidates = Candidates(context, row, rivals, at_a_glance=True)
    draft = next(candidates.drafts(noun), None)
    if draft is None and len(rivals) <= _CROWD:
        sure = islice(Candidates(context, row, rivals).drafts(noun), _WEIGHED)
        draft = next((each for each in sure if is_simple(each.traits)), None)
    if draft and not draft.traits and noun == label_of(context, row):
        # The colour in a caption is part of what the thing is called.
        is_coloured = bool(context.vocabulary.readings[row].colour)
        draft = Draft(noun, tuple(islice(colours(context, row, rivals), is_coloured)))
    return worded(_unfaced((draft or Draft(noun, _narrowest(candidates))).concept))


def _described(concept: Concept) -> Description:
    has_side = any(each.matcher in ("left", "right") for each in concept.constraints)
    return Description(worded(concept), True, mentions(concept), has_side)


def _is_echo(draft: Draft, said: Sequence[Constraint]) -> bool:
    def content(constraints: Iterable[Constraint]) -> set[str]:
        concepts = list(Concept("", tuple(constraints)).walk())
        qualities = (c for each in concepts for c in each.constraints if not c.landmarks)
        words = [
            *(each.noun for each in concepts),
            *(" ".join(c.words) or c.matcher for c in qualities),
        ]
        return {word.rpartition(" ")[2] for word in words}

    return bool(draft.traits) and content(draft.concept.constraints) <= content(said)


def _narrowest(candidates: Candidates) -> Traits:
    return tuple(sorted(candidates.facts, key=lambda fact: fact.spared.sum())[:1])


def _unfaced(concept: Concept) -> Concept:
    """Without "as you face them"."""
    said = (c.replace(landmarks=()) if THEM in c.landmarks else c for c in concept.constraints)
    return concept.replace(constraints=tuple(said))


def _cost(drafts: Sequence[Draft]) -> float:
    ways = {tuple(trait.kind for trait in traits) for _, traits in drafts}
    return sum(cost(traits) for _, traits in drafts) + _NOT_PARALLEL * len(ways)


def _appearance(thing: Thing) -> tuple[object, ...]:
    return thing.label, thing.name, thing.color, sorted(thing.size or ()), set(thing.attributes)
