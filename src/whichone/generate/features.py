"""The features of a sentence plan, as in section 4.3 of the SPoT paper.

`sp-` features describe the sentence plan tree and `dsynt-` features the deep syntactic tree at its
root. Plain ones name operations, act types and word classes; `-lex-` ones add slots and lexemes.
"""

from collections import Counter
from collections.abc import Collection
from itertools import accumulate, pairwise

from whichone.generate.configurations import Configurations
from whichone.generate.plans import SentencePlan
from whichone.generate.realizer import sentences, spelling
from whichone.generate.trees import DeepTree


class Extractor:
    """Finds a plan's features. Some that are not `wanted` may be left out, which is faster."""

    def __init__(self, wanted: Collection[str] | None = None) -> None:
        self._sp = Configurations("sp", "label", wanted).of
        self._sp_lex = Configurations("sp-lex", "name", wanted).of
        self._dsynt = Configurations("dsynt", "category", wanted).of
        self._dsynt_lex = Configurations("dsynt-lex", "lexeme", wanted).of

    def __call__(self, plan: SentencePlan) -> dict[str, float]:
        spans: dict[str, list[int]] = {}
        leaves = _leaves(plan, spans)
        names = [
            *self._dsynt(plan.tree)[1],
            *self._dsynt_lex(plan.tree)[1],
            *self._sp(plan)[1],
            *self._sp_lex(plan)[1],
            *_beginnings("sp-leaf-", [leaf.label for leaf in leaves]),
            *_beginnings("sp-lex-leaf-", [leaf.name for leaf in leaves]),
        ]
        found: dict[str, float] = dict(Counter(names))
        for operation, sizes in spans.items():
            found[f"sp-global-{operation}-min"] = min(sizes)
            found[f"sp-global-{operation}-max"] = max(sizes)
            found[f"sp-global-{operation}-avg"] = sum(sizes) / len(sizes)
        return found | _fluency(plan.tree)


def _fluency(tree: DeepTree) -> dict[str, float]:
    """Measures that the paper lacks, which mean the same in any domain."""
    said = [[word for word, _ in spelling(each)] for each in sentences(tree)]
    pairs = [pair for words in said for pair in pairwise(words)]
    lengths = list(map(len, said))
    found = {
        "text-longest-sentence": max(lengths),
        "text-mean-sentence": sum(lengths) / len(lengths),
        "text-repeated-pairs": 1 - len(set(pairs)) / len(pairs) if pairs else 0,
        "text-repeated-openings": sum(a[:2] == b[:2] for a, b in pairwise(said)),
        "text-repeated-first-words": sum(a[:1] == b[:1] for a, b in pairwise(said)),
        "text-most-ands": max(words.count("and") for words in said),
    }
    return {name: value for name, value in found.items() if value}


def _leaves(plan: SentencePlan, spans: dict[str, list[int]]) -> list[SentencePlan]:
    """The plan's acts. `spans` collects how many of them each operation covers."""
    if not plan.children:
        return [plan]
    leaves = [leaf for child in plan.children for leaf in _leaves(child, spans)]
    spans.setdefault(plan.label, []).append(len(leaves))
    return leaves


def _beginnings(prefix: str, labels: list[str]) -> list[str]:
    return [prefix + run for run in accumulate(labels, "{}*{}".format)]


features = Extractor()  # finds every feature whose value is not 0
