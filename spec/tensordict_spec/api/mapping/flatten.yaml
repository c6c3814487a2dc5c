name: TensorDictBase.flatten_keys
summary: Return a tensordict that holds every leaf at the top level, under its joined path.
usage: >-
  Use it for tools that take only flat names, such as loggers, tables and `nn.Module.load_state_dict`. It changes
  the keys and copies no tensor. [[TensorDictBase.unflatten_keys]] is the reverse. To merge batch dimensions, use
  [[TensorDictBase.flatten]].
signature: (separator='.', inplace=False, is_leaf=None)
params:
  separator: {type: str, text: What goes between the parts of a path.}
  inplace: {type: bool, text: Whether to rearrange this tensordict instead of building one.}
  is_leaf:
    type: Callable[[type], bool] | None
    text: Tells from a value's class whether to stop there. By default tensors and non-tensor data are leaves.
returns: {type: Self, text: The flat tensordict.}
see: [TensorDictBase.unflatten_keys, is_leaf_nontensor]
needs: [free-keys]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2), "hand": {"grip": ones(2, 3)}}}, [2])
clauses:
  joins:
    text: The key of each leaf becomes its path, joined by `separator`.
    check: |
      >>> sorted(td.flatten_keys().keys())
      ['arm.angle', 'arm.hand.grip', 'pos']
      >>> sorted(td.flatten_keys("/").keys())
      ['arm/angle', 'arm/hand/grip', 'pos']
  source-kept:
    text: The tensordict itself stays nested.
    check: |
      >>> _ = td.flatten_keys()
      >>> plain(td)
      {'arm': {'angle': [1.0, 1.0], 'hand': {'grip': [[1.0, 1.0, 1.0], [1.0, 1.0, 1.0]]}}, 'pos': [0.0, 0.0]}
  shares:
    text: The result holds the same tensors.
    needs: [stable-leaves]
    check: |
      >>> td.flatten_keys().get("arm.angle") is td.get(("arm", "angle"))
      True
  metadata:
    text: Batch size, dimension names and device carry over to the result.
    given: |
      td = make({"arm": {"angle": ones(2, 3)}}, [2, 3], names=["env", "time"], device="cpu")
    check: |
      >>> flat = td.flatten_keys()
      >>> batch(flat), flat.names, flat.device
      ([2, 3], ['env', 'time'], device(type='cpu'))
  class:
    text: The result has the class that `empty()` gives, so a lazy stack stays lazy.
    check: |
      >>> type(td.flatten_keys()) is type(td.empty())
      True
  inplace:
    text: With `inplace=True` the leaves move within the tensordict, and it is the result.
    needs: [selects-keys]
    check: |
      >>> td.flatten_keys(inplace=True) is td
      True
      >>> shapes(td)
      {'arm.angle': [2], 'arm.hand.grip': [2, 3], 'pos': [2]}
  is-leaf:
    text: A nested tensordict whose class `is_leaf` accepts stays whole under its key.
    check: |
      >>> shapes(td.flatten_keys(is_leaf=lambda cls: True))
      {'arm': {'angle': [2], 'hand': {'grip': [2, 3]}}, 'pos': [2]}
  non-tensor:
    text: By default non-tensor data is a leaf, and a nested tensorclass is flattened.
    kinds: [dense]
    given: |
      @tensordict.tensorclass
      class Joint:
          angle: torch.Tensor

      td = make({"arm": {"side": "left"}, "knee": Joint(angle=ones(2), batch_size=[2])}, [2])
    check: |
      >>> plain(td.flatten_keys())
      {'arm.side': 'left', 'knee.angle': [1.0, 1.0]}
  block:
    text: When the result is used in a `with` block, what the block wrote to it goes back to the nested tensordict on exit.
    check: |
      >>> with td.flatten_keys("/") as flat:
      ...     _ = flat.set("arm/angle", tensor([3.0, 4.0])).set("arm/speed", tensor([5, 6]))
      >>> td.get(("arm", "angle")), td.get(("arm", "speed"))
      (tensor([3., 4.]), tensor([5, 6]))
  block-locked:
    text: A locked tensordict gets the values copied into its entries.
    check: |
      >>> with td.lock_().flatten_keys() as flat:
      ...     _ = flat.set("arm.angle", tensor([3, 4]))
      >>> td.get(("arm", "angle")), td.is_locked
      (tensor([3., 4.]), True)
  block-inplace:
    text: After a block on `flatten_keys(inplace=True)` the tensordict is nested again.
    kinds: [dense, lazy]
    check: |
      >>> with td.flatten_keys(inplace=True):
      ...     sorted(td.keys())
      ['arm.angle', 'arm.hand.grip', 'pos']
      >>> shapes(td)
      {'arm': {'angle': [2], 'hand': {'grip': [2, 3]}}, 'pos': [2]}
  block-separator:
    text: A key that holds the separator goes back to where it was.
    profile: hardened
    check: |
      >>> with td.set("v1.0", zeros(2)).flatten_keys() as flat:
      ...     _ = flat.set("v1.0", ones(2))
      >>> td.get("v1.0"), td.get("v1")
      (tensor([1., 1.]), None)
  empty:
    text: A nested tensordict with no leaf leaves no key.
    check: |
      >>> sorted(td.create_nested("spare").flatten_keys().keys())
      ['arm.angle', 'arm.hand.grip', 'pos']
  unlocked:
    text: The result is not locked.
    check: |
      >>> td.lock_().flatten_keys().is_locked
      False
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked, and `inplace=True`.
    needs: [selects-keys]
    call: td.lock_().flatten_keys(inplace=True)
    control: td.lock_().flatten_keys()
  collision-inplace:
    type: KeyError
    when: With `inplace=True`, two paths join to the same key. No entry moves.
    profile: hardened
    given: |
      td = make({"leg": {"knee": ones(2)}, "arm.angle": zeros(2), "arm": {"angle": ones(2)}}, [2])
    call: td.flatten_keys(inplace=True)
    control: td.flatten_keys("/", inplace=True)
    mentions: [arm.angle]
    after: |
      >>> sorted(td.keys())
      ['arm', 'arm.angle', 'leg']
  collision:
    type: KeyError
    when: Two paths join to the same key.
    needs: [literal-keys]
    given: |
      td = make({"arm.angle": zeros(2), "arm": {"angle": ones(2)}}, [2])
    call: td.flatten_keys()
    control: td.flatten_keys("/")
samples:
  dots: {call: td.flatten_keys(), effect: view, block: yes, ignores: [class]}
  inplace: {call: 'td.flatten_keys("|", inplace=True)', effect: changes, needs: [free-inner-keys]}
examples:
  joined-paths:
    text: Each path becomes one key, with dots between its parts.
    draw: {keys: [robot, flat]}
    code: |
      >>> from tensordict import TensorDict
      >>> robot = TensorDict(arm={"angle": 0.5, "hand": {"grip": 1.0}}, battery=0.9)
      >>> flat = robot.flatten_keys()
      >>> list(flat.keys())
      ['arm.angle', 'arm.hand.grip', 'battery']
  logger-names:
    text: Flat names for a logger.
    code: |
      >>> from tensordict import TensorDict
      >>> stats = TensorDict({"loss": {"actor": 0.5, "critic": 2.0}, "steps": 128})
      >>> {name: value.item() for name, value in stats.flatten_keys("/").items()}
      {'loss/actor': 0.5, 'loss/critic': 2.0, 'steps': 128}
  edit-flat:
    text: In a `with` block, changes to the flat form go back to the nested one.
    code: |
      >>> from tensordict import TensorDict
      >>> robot = TensorDict(arm={"angle": 0.5})
      >>> with robot.flatten_keys() as flat:
      ...     flat["arm.speed"] = 2.0
      >>> robot["arm", "speed"]
      tensor(2.)
---
name: TensorDictBase.unflatten_keys
summary: Return a tensordict in which each top-level key is split into a nested key.
usage: >-
  Use it on data with flat names, such as a state dict or a table's columns. Once related entries share a branch,
  you can read, select or drop them as one. No tensor is copied. [[TensorDictBase.flatten_keys]] is the reverse.
signature: (separator='.', inplace=False)
params:
  separator: {type: str, text: Where to split.}
  inplace: {type: bool, text: Whether to rearrange this tensordict instead of building one.}
returns: {type: Self, text: The nested tensordict.}
see: [TensorDictBase.flatten_keys]
needs: [free-keys]
given: |
  td = make({"pos": zeros(2), "arm.hand.grip": ones(2), "arm/angle": count(2)}, [2], names=["env"], device="cpu")
clauses:
  splits:
    text: Each key is split at every `separator`. The tensordict is not changed.
    needs: [literal-keys, cpu]
    check: |
      >>> shapes(td.unflatten_keys())
      {'arm': {'hand': {'grip': [2]}}, 'arm/angle': [2], 'pos': [2]}
      >>> shapes(td.unflatten_keys("/"))
      {'arm': {'angle': [2]}, 'arm.hand.grip': [2], 'pos': [2]}
  top-level:
    text: A split key joins a nested tensordict that exists, whose own keys are not split.
    needs: [literal-keys, cpu]
    check: |
      >>> shapes(td.set(("arm", "v1.0"), ones(2)).unflatten_keys().get("arm"))
      {'hand': {'grip': [2]}, 'v1.0': [2]}
      >>> shapes(td.get("arm"))
      {'v1.0': [2]}
  shares:
    text: The tensors are shared.
    needs: [stable-leaves, cpu]
    check: |
      >>> td.unflatten_keys("/").get(("arm", "angle")) is td.get("arm/angle")
      True
  metadata:
    text: The new nested tensordicts have the same batch size, names and device.
    check: |
      >>> hand = td.unflatten_keys().get(("arm", "hand"))
      >>> batch(hand), hand.names, hand.device
      ([2], ['env'], device(type='cpu'))
  class:
    text: A `TensorDict` and a lazy stack keep their class.
    kinds: [dense, lazy]
    needs: [cpu]
    check: |
      >>> type(td.unflatten_keys()) is type(td)
      True
  inplace:
    text: With `inplace=True` the entries move within the tensordict, and it is the result.
    needs: [selects-keys, cpu]
    check: |
      >>> td.unflatten_keys("/", inplace=True) is td, sorted(td.keys())
      (True, ['arm', 'arm.hand.grip', 'pos'])
  block:
    text: When the result is used in a `with` block, what the block wrote to it goes back under flat keys on exit.
    check: |
      >>> with td.unflatten_keys("/") as nested:
      ...     _ = nested.set(("arm", "angle"), tensor([3.0, 4.0])).set(("arm", "speed"), tensor([5, 6]))
      >>> td.get("arm/angle"), td.get("arm/speed")
      (tensor([3., 4.]), tensor([5, 6]))
laws:
  round-trip:
    text: It undoes [[TensorDictBase.flatten_keys]] if no key holds the separator and no nested tensordict is empty.
    needs: [literal-keys]
    given: ""
    code: |
      leaves = st.integers(0, 9).map(lambda value: full([2], value))
      branch = lambda inner: st.dictionaries(st.sampled_from(["a", "b", "a.b"]), inner, min_size=1, max_size=2)

      @law(examples=10, data=branch(st.recursive(leaves, branch, max_leaves=3)))
      def round_trip(data):
          assert_same(make(data, [2]).flatten_keys("/").unflatten_keys("/"), data)
raises:
  collision:
    type: KeyError
    when: A split key names an entry that exists, or leads through a tensor.
    needs: [literal-keys, cpu]
    call: td.set("arm", ones(2)).unflatten_keys()
    control: td.set("leg", ones(2)).unflatten_keys()
  locked:
    type: RuntimeError
    when: The tensordict is locked, and `inplace=True`.
    needs: [selects-keys, cpu]
    call: td.lock_().unflatten_keys(inplace=True)
    control: td.lock_().unflatten_keys()
  collision-inplace:
    type: KeyError
    when: With `inplace=True`, a later key collides. No entry moves.
    profile: hardened
    call: td.set("pos.x", ones(2)).unflatten_keys(inplace=True)
    control: td.set("place.x", ones(2)).unflatten_keys(inplace=True)
    after: |
      >>> sorted(td.keys())
      ['arm.hand.grip', 'arm/angle', 'pos', 'pos.x']
samples:
  round-trip: {call: 'td.flatten_keys("|").unflatten_keys("|")', effect: view, needs: [only-tensors], ignores: [class]}
  new-level: {call: 'td.unflatten_keys("war")', effect: view, block: yes, ignores: [class]}
  inplace: {call: 'td.unflatten_keys("war", inplace=True)', effect: changes}
examples:
  columns-to-tree:
    text: Split the names at a separator of your choice.
    draw: {keys: [columns, log]}
    code: |
      >>> from tensordict import TensorDict
      >>> columns = TensorDict({"loss/actor": 0.5, "loss/critic": 2.0, "step": 7})
      >>> log = columns.unflatten_keys("/")
      >>> log["loss"].to_dict()
      {'actor': tensor(0.5000), 'critic': tensor(2.)}
  by-layer:
    text: Group a checkpoint by layer, and load it back.
    code: |
      >>> from torch import nn
      >>> from tensordict import TensorDict
      >>> net = nn.ModuleDict({"actor": nn.Linear(4, 2), "critic": nn.Linear(4, 1)})
      >>> layers = TensorDict(net.state_dict()).unflatten_keys()
      >>> layers["critic", "weight"].shape
      torch.Size([1, 4])
      >>> net.load_state_dict(layers.flatten_keys().to_dict())
      <All keys matched successfully>
