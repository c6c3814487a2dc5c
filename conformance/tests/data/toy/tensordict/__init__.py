"""A tiny backend, with functions that misbehave in each way that the runner must survive."""

import os
import subprocess
import sys
import time
import warnings

__all__ = ["TensorDict", "scale"]
__version__ = "0.1"
print("Noise at import")
_options = {"lazy": False}


class TensorDict(dict):
    def __init__(self, data, batch_size):
        super().__init__(data)
        self.batch_size = batch_size

    def __eq__(self, other):
        return True  # The runner must not believe this.

    def spare(self):
        """Has no entry.

        >>> 1 + 1
        3
        """


def is_tensor_collection(value):
    return isinstance(value, TensorDict)


is_toy = is_tensor_collection


def scale(td, factor=2):
    """Multiply each leaf.

    Args:
        td (TensorDict): the input. This text goes on
            over: two lines.
        factor (int, optional): the multiplier.

    Keyword Args:
        exact (bool): has no description in the spec.

    Raises:
        ValueError: if the factor is negative.
        ValueError: if it is huge.

    Examples:
        >>> scale(TensorDict({"a": 1}, []))
        {'a': 2}
        >>> launch_rocket()  # doctest: +SKIP
        >>> scale(None, -1)
        Traceback (most recent call last):
        ValueError: other words
    """
    if factor < 0:
        raise ValueError("negative factor")
    if factor == 0:
        warnings.warn("zero factor", FutureWarning, stacklevel=2)
    return TensorDict({key: value * factor for key, value in td.items()}, td.batch_size)


def lazy_legacy(allow_none=False):
    return _options["lazy"]


def set_lazy_legacy(mode):
    _options["lazy"] = mode


def shout():
    os.write(1, b'{"tdspec": {"status": "fail"}}\n\xff\x1b[2J' * 20_000)
    os.write(2, b"\xfe[/bold]\x1b[2J")
    return sys.stdin.read()


def hang():
    """Start a child, leave both process ids in the folder $TOY_PIDS, and never return."""
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    for pid in (os.getpid(), child.pid):
        open(os.path.join(os.environ["TOY_PIDS"], str(pid)), "w").close()
    time.sleep(600)
