"""A kind with only the four required methods. Like one that compresses, it never lends a leaf."""

from torch import Tensor

from tensordict_ref import TensorDictBase


def _copied(value):
    return value.clone() if isinstance(value, Tensor) else value


class Copies(TensorDictBase):
    def __init__(self, entries, batch_size, names, device):
        self._entries = {key: _copied(value) for key, value in entries.items()}
        self._batch_size, self._names, self._device = batch_size, names, device

    def _keys(self):
        return list(self._entries)

    def _get(self, key):
        return _copied(self._entries.get(key))

    def _put(self, key, value):
        self._entries[key] = _copied(value)

    def _drop(self, key):
        del self._entries[key]
