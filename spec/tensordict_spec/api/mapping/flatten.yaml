name: TensorDictBase.flatten_keys
summary: Return a tensordict that holds every leaf at the top level, under its joined path.
signature: (separator='.', inplace=False, is_leaf=None)
params:
  separator: {type: str, text: What goes between the parts of a path.}
  inplace: {type: bool, text: Whether to rearrange this tensordict instead of building one.}
  is_leaf:
    type: Callable[[type], bool] | None
    text: Tells from a value's class whether to stop there. By default tensors and non-tensor data are leaves.
returns: {type: Self, text: The flat tensordict.}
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
raises:
  collision:
    type: KeyError
    when: Two paths join to the same key.
    given: |
      td = make({"arm.angle": zeros(2), "arm": {"angle": ones(2)}}, [2])
    call: td.flatten_keys()
    control: td.flatten_keys("/")
examples:
  logger-names:
    text: Flat names for a logger.
    code: |
      >>> from tensordict import TensorDict
      >>> stats = TensorDict({"loss": {"actor": 0.5, "critic": 2.0}, "steps": 128})
      >>> {name: value.item() for name, value in stats.flatten_keys("/").items()}
      {'loss/actor': 0.5, 'loss/critic': 2.0, 'steps': 128}
