"""Whether to act, ask or decline, given how every reading scores every thing."""

from typing import Literal, NamedTuple

import numpy as np

from whichone.scene.layout import Floats, Indices
from whichone.speech.transcript import Transcript
from whichone.understand.context import Context
from whichone.understand.graph import Concept
from whichone.understand.matchers import UNKNOWN, VIOLATED
from whichone.understand.readings import Reading

Decision = Literal["act", "ask", "none"]

CONFIDENCE = 0.8  # the share that one thing needs, against its rivals, to be acted on

# The chance that a speaker means nothing in the scene, by what their noun is.
_OTHER_OF_KIND = 0.01
_MISSING_KIND = 0.03
_NO_KIND = 0.002
_EQUAL = 0.3  # things that score at least this share of the best fit about as well
_ELSEWHERE = 0.01  # the weight of such a thing outside the viewer's area


class Outcome(NamedTuple):
    decision: Decision
    chosen: tuple[int, ...]  # rows
    probability: Floats  # [thing]
    reading: Reading | None  # the one that carries most weight
    order: Indices  # all things, best first


class _Evidence(NamedTuple):
    """Scores and fits [thing] for one target, over the readings that have it."""

    score: Floats
    fit: Floats
    nothing: float
    concept: Concept


def decide(readings: list[Reading], context: Context, confidence: float) -> Outcome:
    count = context.layout.count
    masses = [
        r.prior * float(np.prod([s.sum() for s in r.scores])) * bool(r.scores) for r in readings
    ]
    nothings = [reading.prior * nothing_score(reading, context) for reading in readings]
    if not any(masses):
        reading = max(readings, key=lambda r: r.prior, default=None)
        return Outcome("none", (), np.zeros(count), reading, _ranked(np.zeros(count), context))
    best = readings[int(np.argmax(masses))]
    if len(best.targets) == 1:
        single = [
            r for r, mass in zip(readings, masses, strict=True) if mass and len(r.targets) == 1
        ]
        others = sum(m for r, m in zip(readings, masses, strict=True) if len(r.targets) > 1)
        parts = [_evidence(single, 0, best, sum(nothings) + others, context)]
    else:
        parts = [
            _evidence([best], index, best, best.prior * _absent(node.concept, context), context)
            for index, node in enumerate(best.targets)
        ]
    probability = sum(part.score / (part.score.sum() + part.nothing) for part in parts) / len(parts)
    order = _ranked(np.asarray(probability), context)
    choices = [_choose(part, order, context, confidence) for part in parts]
    decisions = {decision for decision, _ in choices}
    decision: Decision = "none" if "none" in decisions else "ask" if "ask" in decisions else "act"
    chosen = dict.fromkeys(row for _, rows in choices for row in rows) if decision == "act" else ()
    if max(nothings) > max(masses) and decision == "none":
        best = readings[int(np.argmax(nothings))]
    return Outcome(decision, tuple(chosen), np.asarray(probability), best, order)


def without_cut_down(readings: list[Reading], context: Context) -> list[Reading]:
    """Drop transcripts that only leave out words of a likelier one.

    Saying less always fits more, so "the kettle" would beat "the green kettle" in any scene.
    """
    transcripts = {reading.transcript for reading in readings}
    if len(transcripts) < 2:
        return readings
    said: dict[Transcript, set[str]] = {}
    for reading in sorted(readings, key=lambda r: -r.prior):
        said.setdefault(reading.transcript, reading.graph.words() - context.grammar.light_words)
    cut_down = {
        short
        for short in transcripts
        for full in transcripts
        if full.probability >= short.probability and said[short] < said[full]
    }
    return [reading for reading in readings if reading.transcript not in cut_down]


def nothing_score(reading: Reading, context: Context) -> float:
    targets = reading.graph.targets
    if not targets and reading.parse.tree.is_dismissal:
        return 1.0
    return min([_absent(target, context) for target in targets], default=_NO_KIND)


def _absent(concept: Concept, context: Context) -> float:
    """The score of "something that the scene does not have", of which nothing is known."""
    words = context.words
    if len(words.candidates(concept.noun).rows):
        chance = _OTHER_OF_KIND
    else:
        chance = _MISSING_KIND if words.is_everyday(concept.noun) else _NO_KIND
    return float(chance * UNKNOWN ** sum(len(each.constraints) for each in concept.walk()))


def _evidence(
    readings: list[Reading], target: int, best: Reading, nothing: float, context: Context
) -> _Evidence:
    count = context.layout.count
    score, fit = np.zeros(count), np.zeros(count)
    shares = [reading.prior * reading.scores[target] for reading in readings]
    for reading, share in zip(readings, shares, strict=True):
        score[reading.targets[target].rows] += share
    for reading, share in zip(readings, shares, strict=True):
        # A thing fits if it does under a reading that accounts for a fair part of its score.
        node = reading.targets[target]
        counts = share * len(readings) * 2 >= score[node.rows]
        if (counts & (share > 0.01 * score.max())).any():
            fit[node.rows] = np.maximum(fit[node.rows], node.fit() * counts)
    concept = best.targets[target].concept
    if context.viewer and context.viewer.area and concept.quantity != "all" and concept.number < 2:
        here = context.in_viewers_area[:count]
        if ((here > 0) & (fit >= VIOLATED) & (score >= _EQUAL * score.max())).any():
            score = np.where(here < 0, score * _ELSEWHERE, score)
    return _Evidence(score, fit, nothing, concept)


def _choose(
    evidence: _Evidence, order: Indices, context: Context, confidence: float
) -> tuple[Decision, list[int]]:
    score, fit, nothing, concept = evidence
    top = score.max()
    fits = fit >= VIOLATED
    equals = order[((score >= _EQUAL * top) & fits)[order]].tolist()
    if not equals or top < nothing:
        return "none", []
    wanted = _wanted(concept, equals, context)
    if len(wanted) < concept.number:
        return "none", []
    if concept.number > 1 and len(wanted) > concept.number:
        return "ask", []
    # Things with nothing to show for themselves are one rival between them, however many.
    shown = fit > UNKNOWN
    rest = score.copy()
    rest[equals if concept.quantity == "any" else wanted] = 0
    against = rest[shown].sum() + rest[~shown].max(initial=0) + nothing
    weight = score[wanted].mean()
    return ("act", wanted) if weight >= confidence * (weight + against) else ("ask", [])


def _wanted(concept: Concept, equals: list[int], context: Context) -> list[int]:
    is_set = concept.quantity == "all" or concept.number > 1
    if is_set or (concept.quantity == "several" and not context.is_group(equals[0])):
        return equals
    return equals[:1]


def _ranked(probability: Floats, context: Context) -> Indices:
    """Best first. Ties go by what things are and where, never by their order in the file."""
    rounded = np.round(np.log(probability + 1e-300), 6)
    return np.lexsort((context.precedence, -rounded))
