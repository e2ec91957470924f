"""How much say the network has over one description.

It learned from people who were telling rivals apart in a scan. Left to itself, it would doubt "the
toaster on the counter", and have a favourite of two blue mugs.
"""

from typing import NamedTuple

from whichone.arrays import Floats
from whichone.ground.learned.scene_network import SceneNetwork
from whichone.ground.matchers import EQUAL
from whichone.ground.nodes import Node
from whichone.meaning.utterances import Utterance


class Blend(NamedTuple):
    """A match's final score is its hand-set score and its learned one, each to a power."""

    hand_set: float
    learned: float

    def of(self, hand_set: Floats, learned: Floats | None) -> Floats:
        if learned is None:
            return hand_set
        return hand_set**self.hand_set * learned**self.learned if self.hand_set else learned


HAND_SET, LEARNED = Blend(1, 0), Blend(0, 1)
_TIE, _CLEAR = Blend(1, 0.25), Blend(0.3, 1)

_MOST_CONSTRAINTS = 3
_PLAINLY_TRUE, _WHOLLY_TRUE = 0.8, 0.95


def blend_for(node: Node, utterance: Utterance, network: SceneNetwork) -> Blend:
    """Less than full only where the hand-set matchers leave little to learn."""
    if not any(network.open_options(match).any() for match in node.said):
        return LEARNED if utterance.unread and not node.said else HAND_SET
    if utterance.unread or node.concept.size > _MOST_CONSTRAINTS:
        return LEARNED
    fit = node.said_fit()[node.noun_score >= EQUAL * node.noun_score.max()]
    true = fit[fit > EQUAL]
    if not len(true) or true.min() < (_WHOLLY_TRUE if len(true) > 1 else _PLAINLY_TRUE):
        return LEARNED
    return HAND_SET if len(fit) == 1 else _TIE if len(true) > 1 else _CLEAR
