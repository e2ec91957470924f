"""Trains what ground/situation.py uses: `python -m whichone.learn.situation CORPUS [SENTENCES]`."""

import gzip
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from whichone.extras import needs_extra

with needs_extra("train"):
    import torch

from whichone.archives import write_archive
from whichone.arrays import Floats, Mask
from whichone.dialogue.resolver import Resolver
from whichone.ground import nicknames, situation
from whichone.ground.beliefs import mass
from whichone.ground.readings import Heard
from whichone.ground.scoring import Scoring
from whichone.ground.search.exact import exact_search
from whichone.learn.corpus import Row, read_corpus
from whichone.learn.optimiser import random_layers
from whichone.learn.tensors import loss_of_any, padded
from whichone.meaning.requests import Role, StepReading
from whichone.scene import Scene

_HIDDEN, _STEPS, _RATE, _DECAY = 32, 500, 0.02, 0.05
# The weight of each example again: without the kind that was meant, and as if its label were new.
_EMPTIED, _UNFAMILIAR = 0.6, 0.3
_FEWEST_USES, _LEAST_SHARE = 4, 0.01  # of a nickname
_ROLES: tuple[Role, ...] = ("theme", "goal")


def examples(row: Row, resolver: Resolver) -> Iterator[tuple[Floats, Mask, float]]:
    """For each role: its things' features, which are meant, and a weight."""
    ((transcript, request),) = resolver.read_whole(row.text or "", row.scene)
    wanted = (row.steps or ())[-1]
    way = next((w[0] for w in reversed(request.steps) if w[0].action in wanted.actions), None)
    for role, parses in way.roles.items() if way else ():
        if not (way and (ids := wanted.roles.get(role)) and _is_listed(way, role)):
            continue
        kinds = {row.scene[id_].label for id_ in ids}
        emptied = row.scene.without(*(thing.id for thing in row.scene if thing.label in kinds))
        for scene, weight in ((row.scene, 1.0), (emptied, _EMPTIED)):
            readings = exact_search([Heard(transcript, parses)], resolver.stages(scene), Scoring())
            best, context = max(readings, key=mass, default=None), resolver.context(scene)
            if best and len(best.targets) == 1 and situation.is_situated(best.targets[0], context):
                for is_known, share in ((True, 1.0), (False, _UNFAMILIAR)):
                    action = way.action * (role == "theme")
                    rows, things = situation.features(best.targets[0], action, context, is_known)
                    # That a thing with no position is never meant is a quirk of the corpus.
                    kept = context.layout.placed[rows]
                    yield things[kept], np.isin(rows[kept], context.rows_of(ids)), weight * share


def _is_listed(way: StepReading, role: Role) -> bool:
    """For "next to the sink", the corpus has what lies beneath, and not the sink."""
    return role == "theme" or way.relation in ("on", "in", "at")


def count_nicknames(sentences: Path) -> nicknames.Counted:
    """From gzipped rows with a `text`, an `action`, and the `nouns` of its theme and goal."""
    resolver, scene, counts = Resolver("rules"), Scene([]), Counter[tuple[str, str]]()
    with gzip.open(sentences) as lines:
        rows = [row for row in map(json.loads, lines) if row["action"] in ("take", "put")]
    for row in rows:
        ((_, request),) = resolver.read_whole(row["text"], scene)
        ways = [ways[0] for ways in request.steps if ways[0].action == row["action"]]
        for role, label in zip(_ROLES, row["nouns"], strict=False) if ways else ():
            said = ways[-1].roles[role][0].utterance.graph.targets if role in ways[-1].roles else ()
            is_bare = not any(each.landmarks for concept in said for each in concept.constraints)
            is_itself = _is_listed(ways[-1], role) and (is_bare or role == "theme")
            if len(said) == 1 and said[0].noun and is_itself:
                counts[nicknames.key(said[0].noun), label] += 1
    table, uses = defaultdict[str, dict[str, int]](dict), Counter[str]()
    for (noun, _), count in counts.items():
        uses[noun] += count
    for (noun, label), count in sorted(counts.items()):
        if count >= max(_FEWEST_USES, _LEAST_SHARE * uses[noun]):
            table[noun][label] = count
    return nicknames.Counted(nicknames.FORMAT.format, nicknames.FORMAT.version, table)


def train(corpus: Path) -> dict[str, Floats]:
    resolver, rows = Resolver("rules"), (row for row in read_corpus(corpus) if isinstance(row, Row))
    found = [each for row in rows if row.steps for each in examples(row, resolver) if len(each[0])]
    things, is_meant, is_there = (
        padded(column)
        for column in zip(*((x, y, np.ones_like(y)) for x, y, _ in found), strict=True)
    )
    # A last column stands for meaning none of them.
    is_meant = torch.cat([is_meant, ~is_meant.any(-1, keepdim=True)], -1)
    share, width = torch.tensor([weight for *_, weight in found]), things.shape[-1]
    things, nowhere = things[is_there], torch.full(is_there.shape, -np.inf)
    torch.manual_seed(0)
    weights = random_layers(
        {"hidden": (width, _HIDDEN), "score": (_HIDDEN, 1), "direct": (width, 1)}
    )
    optimiser = torch.optim.AdamW(
        [w.requires_grad_() for w in weights.values()], _RATE, weight_decay=_DECAY
    )
    for _ in range(_STEPS):
        logits = nowhere.masked_scatter(is_there, situation.logits(weights, things))
        chances = torch.nn.functional.pad(logits, (0, 1)).log_softmax(-1)
        (loss_of_any(chances, is_meant) @ share / len(share)).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        optimiser.zero_grad()
    return {name: each.detach().numpy() for name, each in weights.items()}


if __name__ == "__main__":
    if sys.argv[2:]:
        write_archive(nicknames.PATH, count_nicknames(Path(sys.argv[2])), {})
    write_archive(situation.PATH, situation.FORMAT, train(Path(sys.argv[1])))
