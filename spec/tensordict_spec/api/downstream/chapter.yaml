name: dependents
type: chapter
title: What dependents rely on
summary: Facts outside the public API that released packages depend on.
description: >-
  The names of this topic are not for use in new code. A backend needs them only to run TorchRL
  0.15 unmodified. Each states the part of a private name that a dependent uses, and no more, so
  some leave out the containers whose data lives outside the process. A
  tensorclass also has `_tensordict` and `_from_tensordict`.
profile: downstream
given: |
  def message(function):
      try:
          function()
      except RuntimeError as error:
          return str(error)

  short, long = TensorDict(obs=zeros(1)), TensorDict(obs=zeros(2))
clauses:
  version:
    text: "`tensordict.__version__` parses as a version of the 0.15 or the 0.16 series."
    check: |
      >>> from packaging.version import Version
      >>> Version(tensordict.__version__).release[:2] in [(0, 15), (0, 16)]
      True
  store-module:
    text: The import system finds `tensordict.store`.
    check: |
      >>> import importlib.util
      >>> importlib.util.find_spec("tensordict.store") is not None
      True
  collection-module:
    text: "`tensordict._tensorcollection` exports [[TensorCollection]]."
    check: |
      >>> from tensordict._tensorcollection import TensorCollection
      >>> TensorCollection is tensordict.TensorCollection
      True
  message-ragged-read:
    text: The error from reading a key whose shape differs between the members of a lazy stack starts with "Failed to stack tensors within a tensordict".
    check: |
      >>> message(lambda: tensordict.lazy_stack([short, long]).get("obs"))[:43]
      'Failed to stack tensors within a tensordict'
  message-ragged-stack:
    text: The error from stacking leaves of different shapes starts with "The shapes of the tensors to stack is incompatible".
    check: |
      >>> message(lambda: torch.stack([short, long]))[:50]
      'The shapes of the tensors to stack is incompatible'
  message-exclusive-keys:
    text: The error from stacking tensordicts with different keys starts with "The sets of keys in the tensordicts to stack are exclusive".
    check: |
      >>> message(lambda: torch.stack([short, TensorDict(reward=zeros(1))]))[:58]
      'The sets of keys in the tensordicts to stack are exclusive'
  message-locked:
    text: The error from writing rows with a new key to a locked tensordict holds the word "locked".
    check: |
      >>> storage = TensorDict(obs=zeros(2), batch_size=[2]).lock_()
      >>> "locked" in message(lambda: storage.__setitem__(0, TensorDict(reward=1.0)))
      True
  storage-of-older-save:
    text: After an empty tensordict is saved over a directory, `make_memmap_from_storage` can put back a storage that was mapped from there.
    needs: [cpu]
    check: |
      >>> storage = TensorDict(obs=count(3)).memmap_("data")["obs"].untyped_storage()
      >>> episodes = TensorDict(batch_size=[2]).memmap_("data")
      >>> _ = episodes.make_memmap_from_storage("obs", storage, tensor([[1], [2]]), dtype=torch.float32)
      >>> [row.tolist() for row in TensorDict.load_memmap("data")["obs"].unbind(0)]
      [[0.0], [1.0, 2.0]]
  consolidated:
    text: A consolidated tensordict has a dict `_consolidated`, whose `"storage"` is the tensor of all its bytes.
    check: |
      >>> packed = long.consolidate()
      >>> shares(packed._consolidated["storage"], packed["obs"])
      True
  consolidated-assigned:
    text: "`_consolidated` can be assigned, and then gives what was assigned."
    check: |
      >>> packed = long.consolidate()
      >>> packed._consolidated = {"storage": packed._consolidated["storage"], "metadata": None}
      >>> packed._consolidated["metadata"], packed.is_consolidated()
      (None, True)
  param-td:
    text: The `_param_td` of a [[TensorDictParams]] is the plain tensordict that holds its parameters.
    check: |
      >>> params = tensordict.TensorDictParams(short)
      >>> type(params._param_td).__name__, params._param_td["obs"] is params["obs"]
      ('TensorDict', True)
  apparent-out-keys:
    text: A module's `_out_keys_apparent` are its selected out keys. Assigning them together with `_out_keys` ends a selection.
    check: |
      >>> module = tensordict.nn.TensorDictModule(lambda obs: (obs, obs), ["obs"], ["loc", "scale"]).select_out_keys("loc")
      >>> module._out_keys_apparent
      ['loc']
      >>> module._out_keys = module._out_keys_apparent = ["mean", "std"]
      >>> module.out_keys
      ['mean', 'std']
  key-helpers:
    text: "`tensordict._C.unravel_keys` flattens a key, and `nn.distributions.composite._add_suffix` extends its last string."
    check: |
      >>> from tensordict._C import unravel_keys
      >>> from tensordict.nn.distributions.composite import _add_suffix
      >>> unravel_keys(("arm", ("angle",))), _add_suffix(("arm", "angle"), "_log_prob")
      (('arm', 'angle'), ('arm', 'angle_log_prob'))
  zip-strict:
    text: "`utils._zip_strict` is `zip` with `strict=True`."
    check: |
      >>> list(tensordict.utils._zip_strict("ab", [1, 2]))
      [('a', 1), ('b', 2)]
      >>> list(tensordict.utils._zip_strict("ab", [1]))
      Traceback (most recent call last):
      ValueError: ...
  private-predicates:
    text: "`base._default_is_leaf` and `base._is_leaf_nontensor` are [[default_is_leaf]] and [[is_leaf_nontensor]]. `utils._is_tensorclass` asks [[is_tensorclass]] of a class."
    check: |
      >>> from tensordict.base import _default_is_leaf, _is_leaf_nontensor
      >>> _default_is_leaf is tensordict.default_is_leaf, _is_leaf_nontensor is tensordict.is_leaf_nontensor
      (True, True)
      >>> [tensordict.utils._is_tensorclass(cls) for cls in (tensordict.NonTensorData, TensorDict)]
      [True, False]
  passed-on:
    text: A public module also serves the names that it imports, such as `nn.utils.Buffer` or `nn.common.TensorDict`.
    check: |
      >>> from tensordict.nn.common import TensorDict as passed_on
      >>> from tensordict.nn.utils import Buffer
      >>> passed_on is TensorDict, Buffer is torch.nn.Buffer
      (True, True)
  store-id:
    text: The `_td_id` of a `TensorDictStore` is the id under which `from_store` finds it.
    needs: [redis, cpu]
    check: |
      >>> from tensordict.store import TensorDictStore
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> first = long.to_store(**redis_address())
      >>> second = TensorDictStore.from_store(td_id=first._td_id, **redis_address())
      >>> second["obs"]
      tensor([0., 0.])
      >>> first.close(), second.close()
      (None, None)
