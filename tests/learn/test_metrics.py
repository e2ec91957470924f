"""FRecall and NDCG against examples worked by hand, and against the paper's formulas."""

from math import log2, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from whichone.learn.metrics import correct_fractions, frecall, ndcg


def test_without_ties_fractions_are_the_labels_in_rank_order():
    assert correct_fractions([0.1, 0.6, 0.3], [True, False, False]).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("k", "recall", "gain"), [(1, 0, 0), (2, 0, 0), (3, 1, 0.63093), (None, 1, 0.63093)]
)
def test_the_only_correct_interpretation_is_third(k, recall, gain):
    fractions = correct_fractions([0.6, 0.3, 0.1], [False, False, True])
    assert frecall(fractions, 1, k) == recall
    assert ndcg(fractions, 1, k) == approx(gain, abs=1e-5)


def test_the_second_rank_is_not_discounted():
    assert ndcg(correct_fractions([0.7, 0.3], [False, True]), 1, 3) == 1


@pytest.mark.parametrize(
    ("k", "recall", "gain"),
    [(1, 0, 0), (2, 1 / 3, 1 / 3), (3, 2 / 3, 0.54364), (4, 1, 0.71031), (20, 1, 0.71031)],
)
def test_a_tie_that_straddles_k_counts_in_proportion(k, recall, gain):
    # Ranks 2 to 4 have fc = 1/3 and discounts 1, 0.63093 and 0.5.
    fractions = correct_fractions([0.4, 0.2, 0.2, 0.2], [False, False, False, True])
    assert frecall(fractions, 1, k) == approx(recall)
    assert ndcg(fractions, 1, k) == approx(gain, abs=1e-5)


def test_correct_interpretations_missing_from_the_list_still_count():
    fractions = correct_fractions([0.7, 0.3], [True, False])
    assert frecall(fractions, 3) == approx(1 / 3)
    assert ndcg(fractions, 3) == approx(1 / 2.63093, abs=1e-5)
    # The ideal list is cut at K too.
    assert ndcg(fractions, 3, k=1) == 1
    assert ndcg(fractions, 3, k=2) == 0.5


@pytest.mark.parametrize("scale", [1, 1e-40])
def test_ties_are_relative(scale):
    rounded = np.array([0.1 + 0.2, 0.3]) * scale
    apart = np.array([0.3001, 0.3]) * scale
    assert correct_fractions(rounded, [False, True]).tolist() == [0.5, 0.5]
    assert correct_fractions(apart, [False, True]).tolist() == [0, 1]


def test_zeros_tie_with_each_other_but_not_with_padding():
    fractions = correct_fractions([nan, 0, 1, 0], [True, True, False, False])
    assert fractions.tolist() == [0, 0.5, 0.5, 0]


def test_ties_do_not_reach_across_descriptions():
    fractions = correct_fractions([[0.5, 0.5], [0.5, 0.5]], [[True, True], [False, True]])
    assert fractions.tolist() == [[1, 1], [0.5, 0.5]]


@pytest.mark.parametrize("metric", [frecall, ndcg])
def test_nothing_found_or_nothing_to_find_scores_zero(metric):
    assert metric(correct_fractions([], []), 2, 10) == 0
    assert metric(correct_fractions([1.0], [False]), 0, 10) == 0


def by_the_paper(interpretations, gold_count, k):
    fc = [
        np.mean([correct for other, correct in interpretations if other == probability])
        for probability, _ in sorted(interpretations, reverse=True)
    ][:k]
    dcg = sum(f if j == 1 else f / log2(j) for j, f in enumerate(fc, start=1))
    ideal = 1 + sum(1 / log2(j) for j in range(2, min(gold_count, k) + 1))
    return sum(fc) / gold_count, dcg / ideal


interpretations = st.lists(
    st.tuples(st.sampled_from([0, 0.1, 0.2, 0.5]), st.booleans()), max_size=6
)


@given(st.lists(interpretations, min_size=1, max_size=4), st.integers(1, 8))
def test_a_padded_batch_agrees_with_the_formulas(descriptions, k):
    padded = np.array([found + [(nan, False)] * (6 - len(found)) for found in descriptions])
    probabilities, correct = np.moveaxis(padded, -1, 0)
    gold_counts = correct.sum(axis=-1).astype(int) + 1
    fractions = correct_fractions(probabilities, correct)
    scores = np.stack([frecall(fractions, gold_counts, k), ndcg(fractions, gold_counts, k)], axis=1)
    expected = [by_the_paper(d, n, k) for d, n in zip(descriptions, gold_counts, strict=True)]
    assert scores == approx(np.array(expected))
