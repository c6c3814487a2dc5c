"""A kind of container made from the primitives alone: two parallel lists."""

from tensordict_ref import TensorDictBase


class Columns(TensorDictBase):
    _stable_leaves = True

    def __init__(self, entries, batch_size, names, device):
        self._labels = list(entries)
        self._columns = list(entries.values())
        self._batch_size, self._names, self._device = batch_size, names, device

    def _keys(self):
        return list(self._labels)

    def _get(self, key):
        return self._columns[self._labels.index(key)] if key in self._labels else None

    def _put(self, key, value):
        if key in self._labels:
            self._columns[self._labels.index(key)] = value
        else:
            self._labels.append(key)
            self._columns.append(value)

    def _drop(self, key):
        del self._columns[self._labels.index(key)]
        self._labels.remove(key)

    def _like(self, entries, batch_size, names, device):
        return Columns(entries, batch_size, names, device)
