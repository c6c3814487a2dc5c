name: TensorDictBase._get_str
summary: Return the stored value under a string key.
signature: (key, default)
params:
  key: {type: str, text: A top-level key.}
  default: {type: Any, text: "What to return if there is no entry, or `NO_DEFAULT` to raise."}
returns: {type: Any, text: The stored value.}
see: [TensorDictBase.get]
profile: downstream
given: |
  td = make({"obs": count(2), "task": "reach" if has("holds-objects") else ones(2)}, [2])
clauses:
  reads:
    text: The result is the entry, or `default` if there is none.
    check: |
      >>> td._get_str("obs", None), td._get_str("reward", default=7)
      (tensor([0., 1.]), 7)
  non-tensor:
    text: Non-tensor data stays in its container.
    needs: [holds-objects]
    check: |
      >>> td._get_str("task", None).tolist()
      ['reach', 'reach']
  aftermath:
    text: A nested `TensorDict` comes with its names, device and lock, and with its own leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td._get_str("arm", None))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  missing:
    type: KeyError
    when: There is no entry, and `default` is `NO_DEFAULT`.
    call: td._get_str("reward", tensordict.base.NO_DEFAULT)
    control: td._get_str("obs", tensordict.base.NO_DEFAULT)
samples:
  leaf: {call: 'td._get_str("obs", None)', effect: reads, light: yes}
examples:
  done-flag:
    text: Read a flag that may be absent.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(done=True)._get_str("done", None)
      tensor(True)
---
name: TensorDictBase._set_str
summary: Store a value under a string key, with or without checking it.
signature: (key, value, *, inplace, validated, non_blocking=False)
params:
  key: {type: str, text: A top-level key.}
  value: {type: Any, text: The new entry.}
  inplace: {type: bool, text: Whether to copy into the existing entry.}
  validated: {type: bool, text: Whether the caller vouches that `value` is a tensor or a tensordict that fits.}
  non_blocking: {type: bool, text: Whether a copy between devices may be asynchronous.}
returns: {type: Self, text: The tensordict.}
see: [TensorDictBase.set]
profile: downstream
needs: [replaces-leaves]
given: |
  td = make({"obs": zeros(2), "next": {"obs": zeros(2)}}, [2])
clauses:
  stores:
    text: The value replaces the entry.
    check: |
      >>> _ = td._set_str("obs", tensor([1, 2]), inplace=False, validated=True, non_blocking=False)
      >>> _ = td._set_str("next", dense({"done": ones(2)}, [2]), inplace=False, validated=True)
      >>> plain(td)
      {'next': {'done': [1.0, 1.0]}, 'obs': [1, 2]}
  adds:
    text: A new key is added, and the result is the tensordict.
    needs: [free-keys]
    check: |
      >>> td._set_str("reward", ones(2), inplace=False, validated=True) is td, td.get("reward")
      (True, tensor([1., 1.]))
  inplace:
    text: With `inplace=True` the values go into the existing tensor, and keep its dtype.
    check: |
      >>> _ = td._set_str("obs", tensor([1, 2]), inplace=True, validated=True)
      >>> td.get("obs")
      tensor([1., 2.])
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td._set_str("step", ones(2, 3), inplace=True, validated=True))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked, and `inplace=False`.
    call: td.lock_()._set_str("obs", ones(2), inplace=False, validated=True)
    control: td._set_str("obs", ones(2), inplace=False, validated=True)
  misfit:
    type: RuntimeError
    when: With `validated=False`, the value does not start with the batch size.
    call: td._set_str("obs", ones(3), inplace=False, validated=False)
    control: td._set_str("obs", ones(2, 3), inplace=False, validated=False)
samples:
  replace: {call: 'td._set_str("obs", other.get("obs"), inplace=False, validated=False)', effect: changes, light: yes}
examples:
  move:
    text: Move an entry between tensordicts of one batch size.
    code: |
      >>> from tensordict import TensorDict
      >>> step, carried = TensorDict(obs=1.5), TensorDict()
      >>> carried._set_str("obs", step["obs"], inplace=False, validated=True)["obs"]
      tensor(1.5000)
---
name: TensorDict._new_unsafe
summary: Build a `TensorDict` without checking its tensors.
signature: (source=None, batch_size=None, device=None, names=None, non_blocking=None, lock=False)
params:
  source: {type: "dict[str, Any]", text: "Tensors and tensordicts that fit, or dicts of them."}
  batch_size: {type: torch.Size, text: The batch size.}
  device: {type: torch.device | None, text: The device that the entries are already on.}
  names: {type: "Sequence[str | None] | None", text: The dimension names.}
  non_blocking: {type: bool | None, text: Has no effect on entries that fit.}
  lock: {type: bool, text: Whether to lock the result.}
returns: {type: TensorDict, text: The new tensordict.}
profile: downstream
needs: [cpu]
given: |
  obs, size = zeros(2), torch.Size([2])
clauses:
  holds:
    text: The result holds the very tensors and tensordicts. A dict becomes a nested tensordict.
    check: |
      >>> inner = TensorDict(obs=obs, batch_size=size)
      >>> td = TensorDict._new_unsafe({"obs": obs, "past": {"0": inner}}, size)
      >>> td["obs"] is obs, td["past", "0"] is inner, type(td["past"]) is TensorDict, batch(td["past"])
      (True, True, True, [2])
  layout:
    text: It has the given batch size, device, names and lock.
    check: |
      >>> td = TensorDict._new_unsafe({"obs": obs}, size, torch.device("cpu"), ["env"], non_blocking=False, lock=True)
      >>> batch(td), td.device, td.names, td.is_locked
      ([2], device(type='cpu'), ['env'], True)
  as-given:
    text: The entries are the given ones, nested ones too, in their order. The result is not locked by default.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td = TensorDict._new_unsafe(dict(marked(locked=False).items()), torch.Size([2, 3]))
      >>> assert_same(td, marked())
      >>> list(td.keys()), td.is_locked
      (['step', 'arm', 'reward'], False)
unsampled: It is a step of a public call, whose samples reach it.
examples:
  step:
    text: Wrap the output of a simulator.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> TensorDict._new_unsafe({"reward": torch.ones(3)}, torch.Size([3]))[0]["reward"]
      tensor(1.)
---
name: TensorDictBase._has_names
summary: Return whether any batch dimension has a name.
signature: ()
returns: {type: bool, text: Whether one has.}
see: [TensorDictBase.names]
profile: downstream
needs: [copies-in-kind]
clauses:
  tells:
    text: One name is enough.
    check: |
      >>> [make({"obs": zeros(2, 3)}, [2, 3], names=names)._has_names() for names in (None, [None, "time"])]
      [False, True]
samples:
  plain: {call: td._has_names(), effect: reads, light: yes, needs: [unnamed]}
examples:
  time:
    text: Ask before looking for a time dimension.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(batch_size=[5], names=["time"])._has_names()
      True
---
name: TensorDictBase._has_exclusive_keys
type: property
summary: Whether this is a lazy stack in which only some members have a tensor's key.
profile: downstream
clauses:
  members-differ:
    text: It is true if the key of a tensor, at any depth, is missing from some member.
    check: |
      >>> tensordict.lazy_stack([TensorDict(arm={"angle": 0}), TensorDict(arm={"speed": 0})])._has_exclusive_keys
      True
  otherwise:
    text: Shapes, non-tensor data and empty nested tensordicts do not count, and it is false for a `TensorDict`.
    check: |
      >>> first = TensorDict(obs=zeros(1), task="reach", spare={})
      >>> tensordict.lazy_stack([first, TensorDict(obs=zeros(2))])._has_exclusive_keys, first._has_exclusive_keys
      (False, False)
