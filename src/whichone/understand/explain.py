"""An interpretation, drawn for a terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from whichone.understand.context import Context
from whichone.understand.graph import Concept, Constraint
from whichone.understand.interpretations import BoundNode, Grounding
from whichone.understand.readings import Reading
from whichone.understand.syntax.parser import NOWHERE, Attachment, ParseTree
from whichone.understand.syntax.phrases import Phrase

_SCORE_COLUMN = 52


class _Branch(NamedTuple):
    text: str
    score: float | None
    children: list["_Branch"]


def explain(groundings: list[Grounding], fallback: Reading | None, context: Context) -> str:
    """The best grounding in full, and the next best in brief."""
    reading = groundings[0].reading if groundings else fallback
    if reading is None:
        return "Nothing was heard."
    if fallback is not None and not fallback.targets:
        reading, groundings = fallback, []
    graph = reading.graph
    lines = [_scored(f'Transcript  "{reading.transcript.text}"', reading.transcript.probability)]
    lines.append(_scored("Parse", reading.parse.probability))
    lines += _draw(_parse_branches(reading.parse.tree, NOWHERE))
    if not graph.targets:
        return "\n".join([*lines, "Nothing was described."])
    lines.append(_scored("Concept graph", graph.probability))
    lines += [f"  {notation(target)}" for target in graph.targets]
    views = graph.viewpoint._asdict().items()
    lines += [f"  {key}: {notation(concept)}" for key, concept in views if concept]
    if not groundings:
        return "\n".join([*lines, "The scene has no such thing."])
    best = groundings[0]
    lines.append(_scored("Grounding", best.probability))
    clauses = [_Branch(key, None, [_node_branch(node)]) for key, node in best.viewpoint.items()]
    lines += _draw([_node_branch(best.graph), *clauses])
    lines += ["Next best"] * (len(groundings) > 1)
    for other in groundings[1:]:
        landmarks = f" with {', '.join(other.landmarks)}" if other.landmarks else ""
        lines.append(_scored(f"  {other.target}{landmarks}", other.probability))
    return "\n".join(lines)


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
            None,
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


def _node_branch(node: BoundNode) -> _Branch:
    matches = [
        _Branch(_name(constraint), score, [_node_branch(other) for other in landmarks])
        for constraint, score, landmarks in node.matches
    ]
    return _Branch(f"{node.concept.noun or 'thing'} -> {node.id or 'no such thing'}", None, matches)


def _draw(branches: list[_Branch], indent: str = "  ", top: bool = True) -> Iterator[str]:
    for index, (text, score, children) in enumerate(branches, 1):
        last = index == len(branches)
        fork, trunk = ("", "") if top else ("`- ", "   ") if last else ("|- ", "|  ")
        yield indent + fork + text if score is None else _scored(indent + fork + text, score)
        yield from _draw(children, indent + trunk, False)


def _scored(text: str, score: float) -> str:
    return f"{text:<{_SCORE_COLUMN}}  {score:.3f}"
