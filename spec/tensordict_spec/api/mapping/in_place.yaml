name: in-place
type: chapter
title: Writing in place
summary: A write either binds a key to a new value, or copies values into the tensor that is there.
see: [TensorDictBase.set, TensorDictBase.set_, TensorDictBase.update, TensorDictBase.update_, locking]
given: |
  td = make({"pos": zeros(2)}, [2])
  new = tensor([1, 2])
clauses:
  binding:
    text: "`set` and `update` bind. The old tensor is untouched, and the entry takes the new dtype."
    check: |
      >>> for write in (lambda td: td.set("pos", new), lambda td: td.update({"pos": new})):
      ...     td = make({"pos": zeros(2)}, [2])
      ...     old = td.get("pos")
      ...     print(write(td).get("pos"), old)
      tensor([1, 2]) tensor([0., 0.])
      tensor([1, 2]) tensor([0., 0.])
  copying:
    text: "`set_`, `update_`, `copy_` and `inplace=True` copy. Whoever holds the old tensor sees the values, in its dtype."
    needs: [stable-leaves]
    check: |
      >>> old = td.get("pos")
      >>> td.set_("pos", new) is td, old.tolist()
      (True, [1.0, 2.0])
      >>> td.update_({"pos": 2 * new}) is td, old.tolist()
      (True, [2.0, 4.0])
      >>> td.copy_(dense({"pos": 3 * new}, [2])) is td, old.tolist()
      (True, [3.0, 6.0])
      >>> td.set("pos", 4 * new, inplace=True) is td, old.tolist()
      (True, [4.0, 8.0])
      >>> td.update({"pos": 5 * new}, inplace=True) is td, old.tolist()
      (True, [5.0, 10.0])
  shared:
    text: So a copy reaches every tensordict that shares the tensor, and a binding reaches only its own.
    needs: [selects-keys, copies-in-kind]
    check: |
      >>> other = td.select("pos")
      >>> _ = td.set_("pos", new).set("pos", 5 * new)
      >>> other.get("pos")
      tensor([1., 2.])
  new-keys:
    text: For a new key, `inplace=True` binds, and `set_` raises.
    needs: [free-keys]
    check: |
      >>> td.set_("speed", new)
      Traceback (most recent call last):
      KeyError: ...
      >>> td.set("speed", new, inplace=True).get("speed")
      tensor([1, 2])
  structure:
    text: On a method that rearranges keys, `inplace=True` changes the tensordict and leaves the tensors alone.
    needs: [free-keys, stable-leaves]
    check: |
      >>> old = td.get("pos")
      >>> plain(td.exclude("pos", inplace=True)), old
      ({}, tensor([0., 0.]))
  lazy-members:
    text: On a lazy stack a copy goes into the members. Changing the tensor that `get` returned does not.
    kinds: [lazy]
    check: |
      >>> _ = td.set_("pos", new).get("pos").zero_()
      >>> td[1]["pos"]
      tensor(2.)
  gradient:
    text: A copy is recorded by autograd, as `Tensor.copy_` is.
    kinds: [dense]
    check: |
      >>> source = ones(2, requires_grad=True)
      >>> td.set_("pos", 3 * source).get("pos").sum().backward()
      >>> source.grad
      tensor([3., 3.])
examples:
  two-writes:
    text: Only the first write reaches the buffer.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> buffer = torch.zeros(2)
      >>> td = TensorDict(obs=buffer)
      >>> td.set_("obs", [1, 1]).set("obs", [2, 2])["obs"], buffer
      (tensor([2, 2]), tensor([1., 1.]))
