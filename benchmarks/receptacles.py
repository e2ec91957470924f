"""Finds "the X on/in the Y" in AI2-THOR rooms, from their boxes alone.

    python benchmarks/receptacles.py FORMATS_DIR [--model rules] [--stated]

FORMATS_DIR holds `ai2thor-*.json`, each an `event.metadata`. A thing is right if it is an X that
`parentReceptacles` puts on or in a Y. Pairs that the reader drops as backwards are not asked.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from whichone import Resolver, Scene


def questions(scene: Scene) -> dict[str, set[str]]:
    """The right things for each description."""
    right = defaultdict(set)
    for thing in scene:
        for relation, other in thing.related():
            right[f"the {thing.label} {relation} the {scene[other].label}"].add(thing.id)
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, metavar="FORMATS_DIR")
    parser.add_argument("--model")
    parser.add_argument("--stated", action="store_true", help="leave parentReceptacles in")
    args = parser.parse_args()
    resolver, outcomes, found = Resolver(args.model), Counter(), 0
    for path in sorted(args.folder.glob("ai2thor-*.json")):
        metadata = json.loads(path.read_text("utf-8"))
        stated = Scene.from_dict(metadata)
        for each in metadata["objects"]:
            each["parentReceptacles"] = None
        scene = stated if args.stated else Scene.from_dict(metadata)
        for text, right in questions(stated).items():
            result = resolver.resolve(text, scene)
            outcome = result.decision if right.issuperset(result.chosen) else "wrong"
            is_found = result.candidates[0].id in right
            outcomes[outcome] += 1
            found += is_found
            if outcome != "act" or not is_found:
                print(f"{path.stem:<12}{outcome:<6}{'found' if is_found else 'missed':<8}{text}")
    if not (total := outcomes.total()):
        parser.error(f"no ai2thor-*.json with receptacles in {args.folder}")
    print(f"\nTop candidate right: {found} of {total} ({found / total:.1%})")
    print(", ".join(f"{name} {outcomes[name]}" for name in ("act", "ask", "none", "wrong")))


if __name__ == "__main__":
    main()
