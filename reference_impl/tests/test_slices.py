"""The batch size of a slice is worked out by hand, so that the compiler can keep it symbolic."""

from itertools import product

import numpy as np
import pytest
import torch

from tensordict_ref import TensorDict

ENDS = [None, *range(-5, 6), np.int64(-2), torch.tensor(1)]


@pytest.mark.parametrize("size", [0, 1, 4])
def test_a_slice_has_the_length_that_python_gives(size):
    td = TensorDict(batch_size=[size])
    for start, stop, step in product(ENDS, ENDS, [None, 1, 2, 3]):
        part = slice(start, stop, step)
        assert td[part].batch_size == (len(range(size)[part]),), part
