import pytest
from pytest import approx

from whichone.learn.rates import calibration_error, rate_of


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    [(8, 10, 0.4902, 0.9433), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1), (50, 100, 0.4038, 0.5962)],
)
def test_wilson_interval(count, total, low, high):
    rate = rate_of([True] * count + [False] * (total - count))
    assert (rate.count, rate.total, rate.rate) == (count, total, count / total)
    assert (rate.low, rate.high) == approx((low, high), abs=1e-4)


def test_calibration_error_weighs_bins_by_their_rows():
    # The top bin, which includes 1, claims 0.95 and gets 2/3. The other claims 0.25 and gets 1.
    error = calibration_error([1.0, 0.95, 0.9, 0.25], [True, False, True, True])
    assert error == approx(3 / 4 * (0.95 - 2 / 3) + 1 / 4 * 0.75)


def test_honest_probabilities_have_no_calibration_error():
    assert calibration_error([0.75] * 4, [True, True, True, False]) == approx(0)
