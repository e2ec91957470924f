"""An interpretation, drawn for a terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from whichone.understand.context import Context
from whichone.understand.graph import Concept, Constraint
from whichone.understand.interpretations import BoundMatch, BoundNode, Grounding, target_groundings
from whichone.understand.readings import Reading
from whichone.understand.syntax.parser import NOWHERE, Attachment, ParseTree
from whichone.understand.syntax.phrases import Phrase

_SCORE_COLUMN = 52


class _Branch(NamedTuple):
    text: str
    figure: str
    children: list["_Branch"]


def explain(groundings: list[Grounding], fallback: Reading | None, context: Context) -> str:
    """The best grounding in full, and the next best in brief; or each target's, if several."""
    if fallback is None:
        return "Nothing was heard."
    shown, others = groundings[:1], groundings[1:]
    if not fallback.targets:
        shown, others = [], []
    elif shown and len(fallback.targets) > 1:
        shown, others = target_groundings(fallback, context, shown[0].scoring), []
    reading = shown[0].reading if shown else fallback
    lines = _reading_lines(reading)
    if not shown:
        ending = (
            "The scene has no such thing." if reading.graph.targets else "Nothing was described."
        )
        return "\n".join([*lines, ending])
    lines.append(_scored("Prior, summed over this graph's trees", reading.prior))
    for grounding in shown:
        lines += _grounding_lines(grounding, context)
    lines += ["Next best"] * bool(others)
    for other in others:
        landmarks = f" with {', '.join(other.landmarks)}" if other.landmarks else ""
        lines.append(_scored(f"  {other.target}{landmarks}", other.probability))
    return "\n".join(lines)


def _reading_lines(reading: Reading) -> list[str]:
    graph = reading.graph
    lines = [_scored(f'Transcript  "{reading.transcript.text}"', reading.transcript.probability)]
    lines.append(_scored("Parse", reading.parse.probability))
    lines += _draw(_parse_branches(reading.parse.tree, NOWHERE))
    if graph.targets:
        lines.append(_scored("Concept graph", graph.probability))
        lines += [f"  {notation(target)}" for target in graph.targets]
        views = graph.viewpoint._asdict().items()
        lines += [f"  {key}: {notation(concept)}" for key, concept in views if concept]
    return lines


def _grounding_lines(grounding: Grounding, context: Context) -> list[str]:
    root, factor = grounding.graph, grounding.factor
    operator = "x" if grounding.scoring.scheme == "additive" else "^"
    clauses = [
        _Branch(key, "", [_node_branch(node, operator)])
        for key, node in grounding.viewpoint.items()
    ]
    lines = [_scored("Grounding", factor), *_draw([_node_branch(root, operator), *clauses])]
    lines.append(_scored("Score, prior x grounding", grounding.reading.prior * factor))
    lines.append(_scored("Share of all scores", grounding.probability))
    if not len(context.words.candidates(root.concept.noun).rows):
        lines.append(f"The scene has no {root.concept.noun}; other things are only ranked.")
    return lines


def notation(concept: Concept) -> str:
    """A concept on one line: mug[colour=blue, on(table[big])]."""
    parts = [
        _name(c) + (f"({', '.join(map(notation, c.landmarks))})" if c.landmarks else "")
        for c in concept.constraints
    ]
    amount = concept.number or (concept.quantity if concept.quantity != "one" else "")
    noun = f"{amount} {concept.noun or 'thing'}".strip()
    return noun + (f"[{', '.join(parts)}]" if parts else "")


def _name(constraint: Constraint) -> str:
    name = constraint.matcher
    if name in ("word", "colour", "attribute"):
        name += f"={' '.join(constraint.words) or 'thing'}"
    name += f"#{constraint.ordinal}" if constraint.ordinal else ""
    return "not " * constraint.negated + "has " * constraint.inverse + name


def _parse_branches(tree: ParseTree, host: int) -> list[_Branch]:
    return [
        _Branch(
            f"{' '.join(phrase.words)}  <{_function(phrase, attachment)}>",
            "",
            _parse_branches(tree, index),
        )
        for index, (phrase, attachment) in enumerate(
            zip(tree.phrases, tree.attachments, strict=True)
        )
        if attachment.host == host
    ]


def _function(phrase: Phrase, attachment: Attachment) -> str:
    if attachment.kind == "mention":
        return attachment.role
    return phrase.category if phrase.key == "pattern" else phrase.key


def _node_branch(node: BoundNode, operator: str) -> _Branch:
    matches = [
        _Branch(
            _name(match.constraint),
            _term(match, operator),
            [_node_branch(other, operator) for other in match.landmarks],
        )
        for match in node.matches
    ]
    return _Branch(f"{node.concept.noun or 'thing'} -> {node.id or 'no such thing'}", "", matches)


def _term(match: BoundMatch, operator: str) -> str:
    """A match's score with its weight, or in brackets if it is not itself a term."""
    score = _number(match.score)
    if match.weight is None:
        return f"({score})"
    return score if match.weight == 1 else f"{score} {operator}{match.weight:.3g}"


def _draw(branches: list[_Branch], indent: str = "  ", top: bool = True) -> Iterator[str]:
    for index, (text, figure, children) in enumerate(branches, 1):
        last = index == len(branches)
        fork, trunk = ("", "") if top else ("`- ", "   ") if last else ("|- ", "|  ")
        yield _row(indent + fork + text, figure)
        yield from _draw(children, indent + trunk, False)


def _scored(text: str, score: float) -> str:
    return _row(text, _number(score))


def _number(score: float) -> str:
    return f"{score:.1e}" if 0 < score < 0.001 else f"{score:.3f}"


def _row(text: str, figure: str) -> str:
    return f"{text:<{_SCORE_COLUMN}}  {figure}" if figure else text
