import pytest

from whichone.speech.hypotheses import Hypothesis, to_nbest


def texts(beam, no_speech=0.0):
    return [text for text, _ in to_nbest([Hypothesis(*item) for item in beam.items()], no_speech)]


@pytest.mark.parametrize(
    ("beam", "expected"),
    [
        ({"the mug the mug the mug on it": -1}, ["the mug on it"]),
        ({"the mug mug mug mug": -1}, ["the mug"]),
        ({"lamp": -0.5, "lamp lamp": -0.7}, ["lamp"]),
        ({"no no no the big big one": -1}, ["no no no the big big one"]),
        ({"room 1 1 1 1": -1, "room 1 1": -2}, ["room 1 1 1 1", "room 1 1"]),
        ({"the": -2, "the chair by the door": -3}, ["the chair by the door"]),
        ({"": -0.1}, []),
    ],
)
def test_loops_echoes_and_fragments_are_removed(beam, expected):
    assert texts(beam) == expected


def test_doubtful_speech_needs_clearer_words():
    assert texts({"the mug": -0.3}, no_speech=0.6) == ["the mug"]
    assert texts({"the mug": -2.0}, no_speech=0.6) == []
