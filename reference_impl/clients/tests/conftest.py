"""Each test runs on upstream, where `same` records, and on the reference, where it compares."""

import os
import random
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest
import torch

RECORD, EXPECT = os.environ.get("CLIENTS_RECORD"), os.environ.get("CLIENTS_EXPECT")
if not (RECORD or EXPECT):  # Only `make clients` provides the clients.
    collect_ignore_glob = ["*"]


@pytest.fixture(autouse=True)
def seeded_on_the_right_backend():
    import tensordict

    assert tensordict.__name__ == ("tensordict" if RECORD else "tensordict_ref")
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)


@pytest.fixture
def common_folder():
    """A folder that both runs see, for files that upstream writes and the reference must read."""
    return Path(RECORD or EXPECT)


@pytest.fixture
def same(request):
    """`same(name=value, ...)` asserts that the values are, to the bit, what upstream got there."""
    from snapshots import differences, snapshot

    file = Path(RECORD or EXPECT) / quote(request.node.nodeid.rpartition("/")[2], safe="")
    recorded = [] if RECORD else torch.load(file)

    def check(**values):
        if RECORD:
            recorded.append(snapshot(values))
            torch.save(recorded, file)
        else:
            found = list(differences(snapshot(values), recorded.pop(0)))
            assert not found, "\n".join(found[:20])

    return check
