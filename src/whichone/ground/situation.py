"""Weighs words against what a listener has at hand, where the speaker shares its view.

People who direct a machine from its own place nearly always mean something before it, and are
careless with the rest. A small network learned how careless. It only chooses among things that go
by the noun; the policy still refuses any of which something said is plainly false.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from whichone.archives import read_archive
from whichone.arrays import TINY, Floats, Indices, Mask, clipped, is_about, length
from whichone.ground import PRIORS, WORDS
from whichone.ground.context import Context
from whichone.ground.matchers import EQUAL, FLOOR, TRUE, UNKNOWN, VIOLATED
from whichone.ground.matchers.table import is_selective
from whichone.ground.nicknames import nicknames
from whichone.ground.nodes import COLOUR, LEXICAL, Node
from whichone.layers import Array, Weights, linear, relu
from whichone.scene.layout import FLAT, X, Y, Z
from whichone.versions import Header
from whichone.words.senses import ALIKE, BROADER, CONFUSED, NARROWER, SAME

FORMAT, PATH = Header("whichone situation", 1), Path(__file__).parent / "data" / "situation.npz"
_FARTHEST = 2.5  # metres; anything beyond is just out of reach
_UNPLACED = np.array([[1.2], [1.0], [0.7], [-0.7]])  # the gap, ahead, aside and up of no position
_LEAST_SHARE = 1e-3
_PLAIN, _LOOSE, _IN_RUNNING = 20, 0.25, 0.1  # odds


def is_situated(node: Node, context: Context) -> bool:
    concept = node.concept
    is_one = concept.noun and concept.quantity != "all" and concept.number < 2
    if not (context.is_shared_view and is_one and node.found and concept.among is None):
        return False
    # Something at hand has to go by the noun, and not be of a plainly other colour or name.
    may_be = context.presence[node.rows] > PRIORS.reach.at_hand
    noun = node.noun_fit
    may_be &= noun >= (ALIKE if noun.max() == SAME else VIOLATED)
    for match in node.said:
        if match.attribute in (COLOUR, LEXICAL) and not match.landmarks:
            may_be &= match.best_fit() >= VIOLATED
    # What the words plainly fit is never passed over for a nearer thing of which they are false.
    if node.said and ((noun >= BROADER) & (node.fit() >= TRUE)).any():
        said = node.said_fit()
        may_be &= (said > NARROWER) | is_about(said, UNKNOWN)
    return bool(may_be.any())


def features(
    node: Node, action: str, context: Context, knows_nicknames: bool = True
) -> tuple[Indices, Floats]:
    """The things that go by the noun, and [thing, feature]."""
    node = node.hand_set or node
    kept = node.noun_fit >= CONFUSED
    rows, noun = node.rows[kept], node.noun_fit[kept]
    presence = context.presence[rows]
    is_held = context.is_held[rows]
    is_likely = (noun >= ALIKE) & (presence > PRIORS.reach.at_hand)
    labels = [context.layout.labels[row] * knows_nicknames for row in rows.tolist()]
    columns = [
        *_of_words(node, kept, presence),
        *_of_nicknames(node.concept.noun, labels),
        *_of_place(rows, is_likely, context),
        np.log(noun) / 2,
        noun == noun.max(initial=0),
        clipped(np.log(noun / (noun * (presence > EQUAL)).max(initial=CONFUSED)), -3, 1) / 2,
        np.log(presence) / 4,
        np.log(presence / presence.max(initial=TINY)) / 4,
        is_held * (action in WORDS["carrying"]),
        is_held,
        action in WORDS["carrying"],
        min(is_likely.sum(), 3) / 2,
        node.concept.size / 4,
    ]
    things = np.empty((len(columns), len(rows)), dtype=np.float32)
    for at, column in enumerate(columns):
        things[at] = column
    return rows, things.T


def _of_words(node: Node, kept: Mask, presence: Floats) -> list[Floats | Mask]:
    """How well the words fit, apart from the noun."""
    fits = np.array([np.ones(len(presence)), *(match.best_fit()[kept] for match in node.said)])
    is_rank = [True, *(is_selective(match.constraint) for match in node.said)]
    score = node.belief[kept] / node.noun_score[kept]
    share = score / ((score * presence).max(initial=0) + TINY)
    return [
        np.minimum(np.log(share + _LEAST_SHARE), 4) / 4,
        np.log(fits.min(axis=0) + FLOOR) / 2,
        np.log(fits[is_rank].min(axis=0) + FLOOR) / 2,
        fits[1:].sum(axis=0) / max(1, len(node.said)),
        np.sign((fits[1:] >= TRUE).sum(axis=0, dtype=float)),
    ]


def _of_nicknames(noun: str, labels: list[str]) -> list[Floats | Mask]:
    shares = [nicknames().shares(noun, label) for label in labels]
    known = np.array([each or (1, 1) for each in shares]).reshape(-1, 2)
    return [*np.log(known + _LEAST_SHARE).T / 4, np.array([bool(each) for each in shares])]


def _of_place(rows: Indices, is_likely: Mask, context: Context) -> list[Floats | Mask]:
    """Where each is before the listener, also beside the best placed of the likely ones."""
    layout = context.layout
    offset = layout.centre[rows] - layout.centre[layout.listener]
    facing = layout.facing[layout.listener]
    gap = length(np.maximum(abs(offset[:, FLAT]) - layout.half[rows, FLAT], 0))
    ahead, aside = offset[:, FLAT] @ facing, abs(offset[:, FLAT] @ (facing[Y], -facing[X]))
    pose = np.where(layout.placed[rows], [gap, ahead, aside, offset[:, Z]], _UNPLACED)
    gap, ahead, aside, height = clipped(pose, -_FARTHEST, _FARTHEST)
    return [
        gap,
        ahead,
        aside,
        height,
        np.minimum(np.arctan2(aside, ahead), 1) * 2,
        np.minimum(aside * 4, 1),
        *[clipped(x - x[is_likely].min(initial=_FARTHEST), -1, 1) * 2 for x in (gap, aside)],
        layout.sized[rows] * np.minimum(layout.radius[rows], 1) + ~layout.sized[rows],
    ]


def logits(weights: Weights, things: Array) -> Array:
    """[..., thing], where 0 is the logit of meaning none of them."""
    hidden = relu(linear(weights, "hidden", things))
    return (linear(weights, "direct", things) + linear(weights, "score", hidden))[..., 0]


def odds(node: Node, action: str, context: Context) -> Floats:
    """[thing], against 1 for meaning none of them."""
    rows, things = features(node, action, context)
    found = np.zeros(context.layout.count)
    found[rows] = np.exp(clipped(logits(_weights(), things), -30, 30)) if len(rows) else 0
    noun, own = node.noun_fit, found[node.rows]
    is_fit = (noun >= BROADER) & (node.fit() >= UNKNOWN)
    is_fit &= (context.presence[node.rows] > EQUAL) | (is_fit.sum() == 1)
    if own[is_fit].max(initial=0) > _IN_RUNNING * own.max():
        # Nearness adds no doubt to words that fit: "the mug" at hand is not the cup beside it.
        np.minimum(own, _LOOSE * own[is_fit].max(), out=own, where=noun <= ALIKE)
        found[node.rows] = own * max(1, _PLAIN / own.sum())
    return found


@cache
def _weights() -> Mapping[str, Floats]:
    return read_archive(
        PATH,
        FORMAT,
        Header,
        lambda _, arrays: {name: each.astype(np.float32) for name, each in arrays.items()},
    )
