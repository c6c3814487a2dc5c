"""Hands the name `tensordict` to the reference, in any process that has this folder on its path."""

import importlib.util
import sys
from pathlib import Path

if __name__ == "tensordict":
    if importlib.util.find_spec("tensordict_ref") is None:  # It runs from a checkout.
        sys.path.append(str(Path(__file__).parents[4]))

    from tensordict_ref._dropin.finder import take_over

    take_over()
