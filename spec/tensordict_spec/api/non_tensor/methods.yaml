fixture: labelled
text: A container with non-tensor data at two depths.
code: |
  def labelled(build):
      robots = tensordict.NonTensorStack("left", "right")
      return build({"obs": ones(2), "robot": robots, "info": {"task": "reach", "step": arange(2)}}, [2])
---
name: TensorDictBase.set_non_tensor
summary: Store any object as it is, as one value for the whole batch.
usage: >-
  Use it to store a number, a list or a dict as the Python object that it is. [[TensorDictBase.set]] would convert
  a number or a list of numbers to a tensor, and a dict to a nested tensordict. A string needs no such help. Read
  the object back with `td[key]` or [[TensorDictBase.get_non_tensor]].
signature: (key, value)
params:
  key: {type: NestedKey, text: Where to store it.}
  value: {type: Any, text: The object.}
returns: {type: Self, text: The tensordict itself.}
see: [TensorDictBase.get_non_tensor, NonTensorData]
needs: [free-keys, holds-objects]
given: |
  td = make({"obs": ones(2)}, [2], names=["env"], device="cpu")
clauses:
  as-it-is:
    text: Numbers, lists and dicts are not converted. Each row holds the very object.
    needs: [cpu]
    check: |
      >>> values = {"seed": 7, "tags": ["a", "b"], "config": {"rate": 0.1}}
      >>> [td.set_non_tensor(key, value) is td for key, value in values.items()]
      [True, True, True]
      >>> [td[1].get_non_tensor(key) is value for key, value in values.items()]
      [True, True, True]
  layout:
    text: The entry has the batch size, names and device of the tensordict.
    needs: [cpu]
    check: |
      >>> entry = td.set_non_tensor("seed", 7).get("seed")
      >>> batch(entry), entry.names, entry.device
      ([2], ['env'], device(type='cpu'))
  nested:
    text: The nested tensordicts on the way are created.
    needs: [cpu]
    check: |
      >>> td.set_non_tensor(("info", "run", "seed"), 7)[0].get_non_tensor(("info", "run", "seed"))
      7
  others:
    text: The other entries stay, nested ones too.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> assert_same(marked(locked=False).set_non_tensor("pet", "cat").exclude("pet"), marked())
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    needs: [cpu]
    call: td.lock_().set_non_tensor("seed", 7)
    control: td.set_non_tensor("seed", 7)
    after: |
      >>> list(td.keys())
      ['obs']
samples:
  new: {call: 'td.set_non_tensor(("new", "deep"), "text")', effect: changes}
  replace: {call: 'td.set_non_tensor(key, "text")', effect: changes}
examples:
  seed:
    text: A number too large for any tensor.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(batch_size=[4]).set_non_tensor("seed", 2**70)["seed"]
      1180591620717411303424
  not-converted:
    text: The same list, stored both ways.
    code: |
      >>> from tensordict import TensorDict
      >>> run = TensorDict().set("as_tensor", [64, 64]).set_non_tensor("as_list", [64, 64])
      >>> run["as_tensor"], run["as_list"]
      (tensor([64, 64]), [64, 64])
---
name: TensorDictBase.get_non_tensor
summary: Return the value at a key, with non-tensor data unwrapped.
usage: >-
  Use it to read a string or another object that may be missing. It unwraps the object as `td[key]` does, and
  takes a default as [[TensorDictBase.get]] does. `get` itself would return the wrapper.
signature: (key, default=...)
params:
  key: {type: NestedKey, text: The entry to read.}
  default: {type: Any, text: The result if the key is missing.}
returns: {type: Any, text: "The object, a list of objects, or the entry."}
see: [TensorDictBase.set_non_tensor]
uses: [labelled]
given: td = labelled(make)
clauses:
  single:
    text: A single value gives the object.
    check: |
      >>> td[0].get_non_tensor(("info", "task"))
      'reach'
  stack:
    text: A stack gives a list.
    check: |
      >>> list(td.get_non_tensor("robot"))
      ['left', 'right']
  tensor:
    text: Any other entry comes as it is.
    check: |
      >>> td.get_non_tensor("obs")
      tensor([1., 1.])
  default:
    text: A missing key gives `default`.
    check: |
      >>> td.get_non_tensor("owner", "nobody"), td.get_non_tensor(("info", "owner"), default=None)
      ('nobody', None)
  same-tensor:
    text: A `TensorDict` gives the tensor that it stores, not a copy.
    kinds: [dense]
    given: ""
    check: |
      >>> pos = zeros(2)
      >>> td = dense({"pos": pos}, [2])
      >>> td.get_non_tensor("pos") is pos
      True
raises:
  missing:
    type: KeyError
    when: The key is missing, and there is no `default`.
    call: td.get_non_tensor(("info", "owner"))
    control: td.get_non_tensor(("info", "task"))
samples:
  default: {call: 'td.get_non_tensor("missing", "text")', effect: reads, light: yes}
examples:
  optional:
    text: Read a label that may be absent.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(split="train")
      >>> td.get_non_tensor("split", "all"), td.get_non_tensor("language", "en")
      ('train', 'en')
---
name: TensorDictBase.is_non_tensor
summary: Tell whether the entry at a key is non-tensor data.
signature: (key)
params:
  key: {type: NestedKey, text: The entry.}
returns: {type: bool, text: Whether it holds Python objects.}
see: [is_non_tensor]
uses: [labelled]
given: td = labelled(make)
clauses:
  tells:
    text: It is true for a single value and for a stack, and false for a tensor and for a nested tensordict.
    check: |
      >>> [td.is_non_tensor(key) for key in (("info", "task"), "robot", "obs", "info")]
      [True, True, False, False]
raises:
  missing:
    type: KeyError
    when: The key is missing.
    call: td.is_non_tensor(("info", "owner"))
    control: td.is_non_tensor(("info", "task"))
samples:
  leaf: {call: 'td.is_non_tensor("obs")', effect: reads, light: yes}
examples:
  numeric:
    text: The keys that a network can read.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(obs=0.5, task="reach")
      >>> [key for key in td.keys() if not td.is_non_tensor(key)]
      ['obs']
---
name: TensorDictBase.non_tensor_items
summary: Return the keys of the non-tensor entries, each with its value.
signature: (include_nested=False)
params:
  include_nested: {type: bool, text: Whether to look in nested tensordicts too.}
returns: {type: "tuple[tuple[NestedKey, NonTensorData | NonTensorStack], ...]", text: The pairs.}
uses: [labelled]
given: td = labelled(make)
clauses:
  top-level:
    text: The result is a tuple. Its values are the entries, not the objects inside them.
    check: |
      >>> items = td.non_tensor_items()
      >>> type(items), [(key, entry.tolist()) for key, entry in items]
      (<class 'tuple'>, [('robot', ['left', 'right'])])
  nested:
    text: With `include_nested=True` deeper entries are listed under their paths.
    check: |
      >>> sorted((key for key, _ in td.non_tensor_items(include_nested=True)), key=str)
      [('info', 'task'), 'robot']
  layout:
    text: Each entry has the names and the device of the tensordict.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> [(_, entry)] = marked(locked=False).set_non_tensor("pet", "cat").non_tensor_items()
      >>> entry.names, entry.device
      (['env', 'time'], device(type='cpu'))
samples:
  nested: {call: dict(td.non_tensor_items(True)), effect: reads, values: described}
examples:
  tags:
    text: Tags for a logger.
    code: |
      >>> from tensordict import TensorDict
      >>> run = TensorDict(loss=0.25, optimizer="adam")
      >>> {key: entry.data for key, entry in run.non_tensor_items()}
      {'optimizer': 'adam'}
---
name: TensorDictBase.filter_non_tensor_data
summary: Return a tensordict without the non-tensor entries.
signature: ()
returns: {type: Self, text: The tensors alone.}
uses: [labelled]
needs: [free-keys]
given: td = labelled(make)
clauses:
  filters:
    text: They are left out at every depth. The source keeps them.
    check: |
      >>> plain(td.filter_non_tensor_data()), td.is_non_tensor("robot")
      ({'info': {'step': [0, 1]}, 'obs': [1.0, 1.0]}, True)
  shares:
    text: The result holds the same tensors.
    needs: [stable-leaves]
    check: |
      >>> td.filter_non_tensor_data().get("obs") is td.get("obs")
      True
  metadata:
    text: Batch size, names and device carry over, and the result is unlocked.
    given: |
      td = make({"obs": ones(2), "task": "reach"}, [2], names=["env"], device="cpu").lock_()
    check: |
      >>> result = td.filter_non_tensor_data()
      >>> batch(result), result.names, result.device, result.is_locked
      ([2], ['env'], device(type='cpu'), False)
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.filter_non_tensor_data())
      True
samples:
  plain: {call: td.filter_non_tensor_data(), effect: view, values: computed}
examples:
  tensors:
    text: Keep what can go to an accelerator.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(ids=[4, 2], text="hi there").filter_non_tensor_data().to_dict()
      {'ids': tensor([4, 2])}
---
name: is_non_tensor
type: function
summary: Tell whether a value is non-tensor data.
usage: >-
  Use it to skip strings and other objects in a loop over [[TensorDictBase.items]] or [[TensorDictBase.values]],
  which give them in their wrappers. Test it before [[is_tensor_collection]], which is true of those wrappers too.
imports: [tensordict.utils.is_non_tensor]
signature: (data)
params:
  data: {type: Any, text: The value.}
returns: {type: bool, text: Whether it is an entry that holds Python objects.}
see: [TensorDictBase.is_non_tensor]
uses: [non-tensor-names]
clauses:
  entries:
    text: It is true for a [[NonTensorData]], a [[MetaData]] and a [[NonTensorStack]].
    check: |
      >>> [tensordict.is_non_tensor(cls("a")) for cls in (NonTensorData, MetaData, NonTensorStack)]
      [True, True, True]
  others:
    text: It is false for all else, such as a bare string, a tensor, a tensordict or one of those classes.
    check: |
      >>> [tensordict.is_non_tensor(value) for value in ("a", ones(1), TensorDict(task="a"), NonTensorData)]
      [False, False, False, False]
examples:
  entry:
    text: Ask about the entry that `get` gives, not the object that brackets give.
    code: |
      >>> from tensordict import TensorDict, is_non_tensor
      >>> td = TensorDict(task="reach")
      >>> is_non_tensor(td.get("task")), is_non_tensor(td["task"])
      (True, False)
