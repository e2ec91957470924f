"""What the training of the word networks and of the situation network has in common."""

import math
from collections.abc import Iterable

import numpy as np
import torch
from numpy.typing import ArrayLike

from whichone.layers import REACH

_STEEPEST_ORDER = 0.1


def order_bias(heads: int) -> torch.Tensor:
    """[head, offset]: attention's bias at the start. Each head favours near words more."""
    apart = torch.arange(-REACH, REACH + 1).abs()
    return -apart * torch.linspace(0, _STEEPEST_ORDER, heads)[:, None]


def padded(rows: Iterable[ArrayLike], value: int = 0) -> torch.Tensor:
    """One batch of rows that differ in length, with any floats at single precision."""
    tensors = [torch.from_numpy(np.asarray(row)) for row in rows]
    whole = torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=value)
    return whole.float() if whole.is_floating_point() else whole


def loss_of_any(
    log_chances: torch.Tensor, is_right: torch.Tensor, floor: float = -math.inf
) -> torch.Tensor:
    """[row]: the negative log chance of any right answer. The wrong ones count as `floor`."""
    return -log_chances.masked_fill(~is_right, floor).logsumexp(-1)
