# Entries whose checks miss things on purpose, so that the verdict on each planted fault is known.
name: TensorDictBase.flatten_keys
summary: Join nested keys.
signature: (separator='.', inplace=False, is_leaf=None)
params:
  separator: {type: str, text: The joint.}
  inplace: {type: bool, text: No check passes it.}
  is_leaf: {type: Callable, text: A check passes one that acts as the default does.}
given: |
  td = dense({"pos": zeros(2), "arm": {"angle": ones(2)}}, [2], names=["env"], device="cpu")
clauses:
  joins:
    text: Paths are joined.
    check: |
      >>> sorted(td.flatten_keys("-", is_leaf=tensordict.is_leaf_nontensor).keys()), td.flatten_keys().names
      (['arm-angle', 'pos'], ['env'])
raises:
  collision:
    type: KeyError
    when: Two paths join to one key.
    call: td.set("arm-angle", ones(2)).flatten_keys("-")
    control: td.flatten_keys("-")
---
name: TensorDictBase.floor
summary: Round down.
signature: ()
see: [TensorDictBase.trunc]
clauses:
  rounds:
    text: Only the top level of the result is read.
    check: |
      >>> dense({"pos": tensor([1.0]), "arm": {"angle": tensor([2.5])}}, [1]).floor()["pos"]
      tensor([1.])
  wrong:
    text: This fails without a fault, so it catches none.
    check: |
      >>> dense({"pos": tensor([1.5])}, [1]).floor()["pos"]
      tensor([2.])
---
name: TensorDictBase.trunc
summary: Round towards zero.
signature: ()
see: [TensorDictBase.floor]
clauses:
  rounds:
    text: The whole result is read, and so is the input.
    check: |
      >>> td = dense({"arm": {"angle": tensor([-2.5])}}, [1])
      >>> plain(td.trunc()), plain(td)
      ({'arm': {'angle': [-2.0]}}, {'arm': {'angle': [-2.5]}})
---
name: TensorDictBase.set
summary: Store an entry.
signature: (key, item)
params:
  key: {type: str, text: The key.}
  item: {type: Tensor, text: The value.}
clauses:
  holds:
    text: The tensor itself is stored.
    check: |
      >>> pos = ones(1)
      >>> dense({}, [1]).set("pos", pos)["pos"] is pos
      True
---
family: cosines
members: [{op: cos}, {op: cos_}]
entries:
  - name: torch.$op
    type: function
    summary: Take the cosine.
    signature: (input)
    params:
      input: {type: TensorDictBase, text: The tensordict.}
    clauses:
      input:
        text: The plain tensor that the check compares with gets no fault.
        check: |
          >>> x, td = zeros(1), dense({"pos": zeros(1)}, [1])
          >>> assert_same(torch.$op(td), {"pos": torch.$op(x)})
          >>> assert_same(td, {"pos": x})
---
name: TensorDictBase.broadcast
summary: Send to every rank.
signature: (src)
params:
  src: {type: int, text: The sender.}
clauses:
  delivers:
    text: Only the receiver reads the result, and not the order of its keys.
    ranks: 2
    check: |
      >>> td = dense({"pos": zeros(1), "arm": {"angle": ones(1)}} if rank == 0 else {}, [1])
      >>> result = td.broadcast(0)
      >>> plain(result)  # rank 1
      {'arm': {'angle': [1.0]}, 'pos': [0.0]}
