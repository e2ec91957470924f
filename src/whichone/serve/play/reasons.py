"""Why a turn went as it did, in plain sentences, and with the graph of each role."""

from collections.abc import Iterator, Sequence
from typing import Any

from whichone.dialogue.filling import Attempt
from whichone.dialogue.interpretation import Interpretation
from whichone.dialogue.state import State
from whichone.files import bundled
from whichone.ground.search.interpretations import BoundNode, Grounding, best_groundings
from whichone.meaning.concepts import Constraint
from whichone.pipeline import Pipeline
from whichone.policy.decide import REASONS, Outcome
from whichone.refer.describer import Describer
from whichone.refer.phrases import can_say, joined, number, unchecked_phrase, worded
from whichone.refer.traits import answering_to
from whichone.scene import Scene

LEAST_SHOWN = 0.02  # of probabilities

_WORDS = bundled(__file__, "reasons.toml")
_FACTS = _WORDS["fact"]
_MOST_NAMED = 3
_NOTICEABLE = 0.05  # between two probabilities
_MOST_COMPARED = 12
_TELLING = 0.5  # a match counts against a rival that has less than this of the best one's score


class Reasons:
    """For one turn, which began in the state `before`."""

    def __init__(
        self, result: Interpretation, before: State, pipeline: Pipeline, scene: Scene
    ) -> None:
        self._result, self._before, self._scoring = result, before, pipeline.scoring
        self._describer = Describer(pipeline, scene)
        self._context = self._describer.context
        attempts = sorted(
            result.attempts, key=lambda each: (each.slot.step, each.slot.role != "theme")
        )
        self._roles = [(each, self._groundings(each.outcome)) for each in attempts]

    def sentences(self) -> list[str]:
        said = [*self._setting()]
        for attempt, groundings in self._roles:
            said.append(" ".join(self._role(attempt, groundings)))
        return [*dict.fromkeys(filter(None, said)), " ".join(self._decision())]

    def graphs(self) -> list[dict[str, Any]]:
        return [
            {"role": attempt.slot.role, "graph": groundings[0].graph.to_dict()}
            for attempt, groundings in self._roles
            if groundings
        ]

    def _groundings(self, outcome: Outcome | None) -> list[Grounding]:
        """The likeliest thing's come first, though another may fit an answer's words better."""
        if not (outcome and outcome.belief) or outcome.reason == "absent":
            return []
        readings, best = outcome.understanding.readings, self._likely(outcome)[:1]
        found = best_groundings(readings, self._context, self._scoring, _MOST_COMPARED)
        found.sort(key=lambda each: [each.target] != best)
        return found if found and [found[0].target] == best else []

    def _likely(self, outcome: Outcome) -> list[str]:
        rows = outcome.chosen or outcome.order[outcome.probability[outcome.order] >= LEAST_SHOWN]
        return [self._context.ids[row] for row in rows]

    def _is_answer(self, outcome: Outcome) -> bool:
        """It narrows what was asked about, or picks from it, as "yes" and "the first" do."""
        belief = outcome.belief
        if not (belief and self._before.question):
            return False
        is_pick = not (belief.concept.noun or belief.concept.constraints)
        return belief.is_answer or (
            is_pick and set(self._likely(outcome)) <= set(self._before.belief)
        )

    def _setting(self) -> Iterator[str]:
        outcomes = [each.outcome for each, _ in self._roles if each.outcome and each.outcome.belief]
        before, viewer = self._before, self._context.viewer
        running = [
            i for i, p in before.belief.items() if p >= LEAST_SHOWN and i in self._context.rows
        ]
        if running[1:] and any(map(self._is_answer, outcomes)):
            yield _FACTS["running"].format(self._named(running))
        if viewer and viewer.pointing and outcomes:
            yield _FACTS["pointing"]

    def _role(self, attempt: Attempt, groundings: Sequence[Grounding]) -> Iterator[str]:
        slot, outcome = attempt
        if not (outcome and (belief := outcome.belief)):
            return
        likely, concept = self._likely(outcome), belief.concept
        is_described = bool(concept.noun or concept.constraints)
        if is_described:
            wanted = concept.replace(noun=concept.noun or (slot.state and slot.state.noun) or "")
            article = "every" * (concept.quantity == "all" and not concept.number)
            wanted = (
                wanted.replace(noun=self._context.nouns.singular(wanted.noun))
                if article
                else wanted
            )
            targets = [each.concept for each in outcome.understanding.beliefs]
            words = (
                joined("and", [*map(worded, targets)]) if targets[1:] else worded(wanted, article)
            )
            yield _WORDS["role"][slot.role].format(words)
        if outcome.decision == "none" or not likely:
            return
        if outcome.decision == "ask":
            chances = dict(zip(self._context.ids, outcome.probability, strict=False))
            yield _FACTS["rivals"].format(self._named(likely, "or", chances))
        elif likely[1:]:
            yield _FACTS["several"].format(self._describer.name(likely))
        elif not is_described:
            yield _FACTS["picked" if self._is_answer(outcome) else "taken"].format(
                self._named(likely)
            )
        elif (
            concept.noun
            and len(answering_to(self._context, concept.noun)) == 1
            and not concept.constraints
        ):
            yield _FACTS["only"]
        else:
            yield _FACTS["clear"].format(self._named(likely))
        for constraint, ids in self._against(groundings, likely).items():
            is_word = constraint.matcher == "attribute" and not constraint.negated
            claim = (
                f"“{' '.join(constraint.words)}”"
                if is_word
                else unchecked_phrase([constraint], concept.noun)
            )
            yield _FACTS["against"].format(claim, self._named(ids))

    def _against(
        self, groundings: Sequence[Grounding], likely: Sequence[str]
    ) -> dict[Constraint, list[str]]:
        """The rivals that have lost, under the thing said of them that fits worst."""
        losers: dict[Constraint, list[str]] = {}
        if not groundings:
            return losers
        first, seen = groundings[0], set(likely)
        best, noun = _scores(first.graph), first.graph.concept.noun
        kin = answering_to(self._context, noun).tolist()
        kin_ids = {self._context.ids[row] for row in kin} if noun else set(self._before.belief)
        for rival in groundings:
            if rival.target in seen or rival.target not in kin_ids:
                continue
            seen.add(rival.target)
            own = _scores(rival.graph)
            weak = [each for each in best if own.get(each, 1) < _TELLING * best[each]]
            if weak:
                losers.setdefault(min(weak, key=own.__getitem__), []).append(rival.target)
        return losers

    def _named(
        self, ids: Sequence[str], conjunction: str = "and", chances: dict[str, float] | None = None
    ) -> str:
        named = ids if len(ids) <= _MOST_NAMED else ids[: _MOST_NAMED - 1]
        names = [self._describer.name([id_]) for id_ in named]
        if len(set(names)) < len(names):
            return _FACTS["crowd"][conjunction].format(number(len(ids)))
        if chances:
            names = [f"{name} ({chances[i]:.0%})" for name, i in zip(names, named, strict=True)]
        rest = len(ids) - len(named)
        return joined(conjunction, names + [_FACTS["others"].format(number(rest))] * bool(rest))

    def _decision(self) -> Iterator[str]:
        result = self._result
        because = (REASONS[result.decision] | _WORDS["because"])[result.reason]
        outcomes = (each.outcome for each in result.attempts if each.outcome)
        cases = [
            ruling.case
            for each in outcomes
            for ruling in each.rulings
            if ruling.reason == result.reason
        ]
        if cases and result.reason in _WORDS["sureness"]:
            case = min(cases, key=lambda case: case.sureness)
            because = _WORDS["sureness"][result.reason].format(case.sureness, case.confidence)
            if result.reason == "unsure" and case.belief.chance.max() > case.sureness + _NOTICEABLE:
                yield _FACTS["misread"]
        yield _WORDS["decision"][result.decision].format(because)


def _scores(node: BoundNode) -> dict[Constraint, float]:
    """Of what was said of the thing itself."""
    said = (match for match in node.matches if match.constraint in node.concept.constraints)
    return {match.constraint: match.score for match in said if can_say(match.constraint)}
