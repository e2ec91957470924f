import json
import random

import numpy as np
import pytest
import torch

from whichone import InputError, Resolver, Scene
from whichone.cli import main
from whichone.ground.learned import rescorer
from whichone.ground.learned.blend import LEARNED
from whichone.ground.model import Model
from whichone.ground.readings import Stages
from whichone.learn.gradient import train
from whichone.learn.gradient.descent import Schedule
from whichone.learn.gradient.examples import Extractor, Tables, joined
from whichone.learn.gradient.model import Network
from whichone.learn.synthetic import generate, roughened


def write_corpus(folder, rows):
    lines = []
    for number, (text, scene, targets) in enumerate(rows):
        (folder / f"{number}.json").write_text(json.dumps(scene.to_dict()))
        lines.append(json.dumps({"scene": f"{number}.json", "text": text, "targets": targets}))
    path = folder / "corpus.jsonl"
    path.write_text("\n".join(lines))
    return path


def test_training_computes_what_the_resolver_computes(monkeypatch):
    monkeypatch.setattr(rescorer, "blend_for", lambda *_: LEARNED)
    monkeypatch.setattr(Stages, "is_enough", lambda *_: False)  # training tries every reading
    learned = Model.load().learned
    resolver = Resolver(Model("graph alone", learned=learned))
    tables = Tables.of(learned)
    extractor = Extractor(tables)
    rows = [row for row in generate(200, seed=5) if len(row.targets) == 1]
    rows = [row for row in rows if "wording" in resolver.resolve(row.text, row.scene).explain()]
    pairs = [(row, extractor.example(row.text, row.scene, row.targets)) for row in rows]
    pairs = [(row, example) for row, example in pairs if example is not None]
    assert {"clean", "rough"} <= {tag for row, _ in pairs for tag in row.tags}
    batch = joined([example for _, example in pairs])
    network = Network(tables, learned.arrays, np.ones(len(tables.vector_cues), bool)).eval()
    with torch.no_grad():
        trained = network(batch).exp().numpy()[batch["answer.wanted"] > 0]
    served = [
        dict(resolver.resolve(row.text, row.scene).ranking())[row.targets[0]] for row, _ in pairs
    ]
    assert trained == pytest.approx(served, abs=0.01)


def crates(seed):
    """Three crates, of which a warehouse calls the highest "priority" and the lowest "spare"."""
    chance = np.random.default_rng(seed)
    heights = chance.permutation([0.2, 0.9, 1.7])
    objects = [
        {"id": f"c{n}", "label": "crate", "position": [n, chance.uniform(), z], "size": [0.4] * 3}
        for n, z in enumerate(heights.tolist())
    ]
    objects.append({"id": "door", "label": "door", "position": [0, 3, 1], "size": [1, 0.1, 2]})
    scene = roughened(Scene.from_dict({"objects": objects}), random.Random(seed))
    word, row = ("priority", heights.argmax()) if seed % 2 else ("spare", heights.argmin())
    return f"the {word} crate", scene, [f"c{row}"]


def test_fine_tuning_teaches_a_word_and_keeps_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "_REHEARSED", 60)
    corpus = write_corpus(tmp_path, map(crates, range(200)))
    assert not main(["train", str(corpus), "--out", str(tmp_path / "own.npz")])

    def right(model, rows):
        resolver = Resolver(model)
        return np.mean([resolver.resolve(t, s).candidates[0].id in ids for t, s, ids in rows])

    unseen = [crates(seed) for seed in range(500, 530)]
    assert right(None, unseen) < 0.7
    assert right(tmp_path / "own.npz", unseen) > 0.9
    others = [(row.text, row.scene, row.targets) for row in generate(100, 9) if row.targets]
    assert right(tmp_path / "own.npz", others) >= right(None, others) - 0.03


def test_a_seed_fixes_the_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "GENERATED", 40)
    corpus, brief = write_corpus(tmp_path, map(crates, range(20))), Schedule(teachers=2, epochs=1)
    first, again, other = (train.retrain([corpus], s, brief).learned.arrays for s in (1, 1, 2**70))
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not np.array_equal(first["option"], other["option"])


def test_rows_that_teach_nothing_are_refused(tmp_path):
    scene = Scene.from_dict({"objects": [{"id": "a", "label": "lamp"}]})
    with pytest.raises(InputError, match="a position and a size"):
        train.fine_tune([write_corpus(tmp_path, [("the lamp", scene, ["a"])])], Model.load(), 0)
    with pytest.raises(InputError, match=r"corpus.jsonl:1: `targets` has 'b'"):
        train.fine_tune([write_corpus(tmp_path, [("the lamp", scene, ["b"])])], Model.load(), 0)
    with pytest.raises(InputError, match=r"corpus.jsonl:1: .*the limit is 2,000"):
        train.fine_tune([write_corpus(tmp_path, [("lamp " * 500, scene, ["a"])])], Model.load(), 0)
    with pytest.raises(InputError, match="no network to fine-tune"):
        train.fine_tune([], Model.load("rules"), 0)


def test_a_row_in_which_nothing_was_heard_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "_REHEARSED", 0)
    corpus = write_corpus(tmp_path, map(crates, range(4)))
    before = train.fine_tune([corpus], Model.load(), 0).learned.arrays
    with corpus.open("a") as file:
        file.write("\n" + json.dumps({"scene": "0.json", "nbest": [], "targets": ["c0"]}))
    after = train.fine_tune([corpus], Model.load(), 0).learned.arrays
    assert all(np.array_equal(before[name], after[name]) for name in before)


def test_no_sentence_network_is_trained_for_a_model_without_one(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "_REHEARSED", 0)
    monkeypatch.setattr(train, "fit_sentences", lambda *_: pytest.fail("it was trained"))
    start = Model("graph alone", learned=Model.load().learned)
    tuned = train.fine_tune([write_corpus(tmp_path, map(crates, range(4)))], start, 0)
    assert tuned.learned and tuned.sentence is None
