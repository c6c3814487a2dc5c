"""What a kind or a subclass overrides is used."""

import pytest
import torch

from tensordict_ref import TensorDict, TensorDictBase


def test_a_kind_that_lacks_a_method_cannot_be_built():
    class Partial(TensorDictBase):
        _keys = _get = _put = lambda *_: None

    with pytest.raises(TypeError, match="_drop"):
        Partial()


class Lowercase(TensorDict):
    def _check_key(self, key):
        if not key.islower():
            raise KeyError(key)


@pytest.mark.parametrize(
    "write",
    [
        lambda td, value: td.set("A", value),
        lambda td, value: td.__setitem__("A", value),
        lambda td, value: TensorDict(n=td).__setitem__(("n", "A"), value),
        lambda td, value: td.update({"A": value}),
        lambda td, value: td.rename_key_("a", "A"),
        lambda td, value: TensorDict(n=td).update({"n": {"A": value}}),
        lambda td, value: Lowercase(A=value),
    ],
)
def test_no_write_skips_the_check_of_a_subclass(write):
    td = Lowercase(a=torch.ones(2))
    with pytest.raises(KeyError):
        write(td, torch.ones(2))
    assert list(td.keys()) == ["a"]


def test_brackets_reach_the_set_of_a_subclass():
    class Doubling(TensorDict):
        def set(self, key, item, **options):
            return super().set(key, item * 2, **options)

    td = Doubling(n=Doubling())
    td["a"] = td["n", "a"] = torch.ones(())
    assert td["a"] == td["n", "a"] == 2


def test_no_write_in_place_skips_the_write_of_a_subclass():
    written = []

    class Logged(TensorDict):
        def _write(self, key, index, value):
            written.append(key)
            super()._write(key, index, value)

    td, other = Logged(a=torch.zeros(2), batch_size=[2]), TensorDict({"a": torch.ones(2)}, [2])
    td.set_("a", other["a"]).update_(other).set_at_("a", other["a"][0], 0).update_at_(other[0], 0)
    td[0] = other[0]
    td[:1] = other[:1]
    assert written == ["a"] * 6


def test_a_subclass_that_stores_another_form_loses_no_write():
    class Negated(TensorDict):
        def _get(self, key):
            return -self._data[key] if key in self._data else None

        def _put(self, key, value):
            self._data[key] = -value

    td = Negated(a=torch.ones(2), batch_size=[2])
    td.zero_()
    td += 2
    td[0] = 5
    assert td["a"].tolist() == td.clone()["a"].tolist() == [5, 2]
    outer = TensorDict(n=td)
    assert outer["n", "a"].tolist() == outer.get(("n", "a")).tolist() == [5, 2]
    assert torch.cat([td, td])["a"].tolist() == [5, 2, 5, 2]
