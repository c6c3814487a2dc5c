relation: same-as-dense
sort: Nested kinds
text: The call gives the same result, and leaves the same contents, as on a `TensorDict` with the same data.
values: [moved, computed]
ignores: [class]
check: assert_as_plain()
situations:
  lazy:
    text: "`td` is a lazy stack."
    kind: lazy
    build: td = lazy(td)
    ignores: [order]
    core: yes
  lazy-last:
    text: "`td` is a lazy stack along its last dimension."
    kind: lazy
    build: td = lazy(td, 1)
    refuses:
      A padded tensor has the members in its first dimension.: ["get::padded"]
    ignores: [order]
    core: yes
  lazy-of-lazy:
    text: "`td` is a lazy stack of lazy stacks."
    kind: lazy
    build: td = lazy(td, 1, lazy)
    ignores: [order]
  lazy-named:
    text: "`td` is a lazy stack with named dimensions and a device."
    kind: lazy
    lacks: [unnamed]
    given: td = named(td.to("cpu"))
    build: td = lazy(td)
    ignores: [order]
    core: yes
  lazy-deep:
    text: "`td` is a lazy stack, and a nested tensordict has one more batch dimension."
    kind: lazy
    given: td = deepened(td)
    build: td = lazy(td, 1)
    ignores: [order]
  lazy-unlike-order:
    text: "`td` is a lazy stack whose members list their keys in different orders."
    kind: lazy
    build: |
      td = lazy(td)
      td[1].set("reward", td[1].pop("reward")).set(("agent", "pos"), td[1].pop(("agent", "pos")))
    ignores: [order]
  lazy-in-dense:
    text: The nested tensordict is a lazy stack.
    kind: lazy
    build: td = with_inner(td, lazy)
    ignores: [order]
    core: yes
  lazy-in-named:
    text: The dimensions are named, and the nested tensordict is a lazy stack along the last one.
    kind: lazy
    lacks: [unnamed]
    given: td = named(td)
    build: "td = with_inner(td, lambda agent: lazy(agent, 1))"
    ignores: [order]
  lazy-in-lazy:
    text: "`td` is a lazy stack, and each member holds a lazy stack."
    kind: lazy
    build: "td = lazy(td, 0, lambda member: with_inner(member, lazy))"
    ignores: [order]
  tensorclass:
    text: "`td` is a tensorclass."
    kind: tensorclass
    build: td = record(td)
    ignores: [order]
    core: yes
  tensorclass-named:
    text: "`td` is a tensorclass with named dimensions and a device."
    kind: tensorclass
    lacks: [unnamed]
    given: td = named(td.to("cpu"))
    build: td = record(td)
    ignores: [order]
  tensorclass-in-dense:
    text: The nested tensordict is a tensorclass.
    lacks: [free-inner-keys]
    build: td = with_inner(td, record)
    ignores: [order]
    core: yes
  tensorclass-in-tensorclass:
    text: "`td` is a tensorclass, and so is one of its fields."
    kind: tensorclass
    lacks: [free-inner-keys]
    build: td = record(with_inner(td, record))
    ignores: [order]
  tensorclass-in-lazy:
    text: "`td` is a lazy stack, and each member holds a tensorclass."
    kind: lazy
    lacks: [free-inner-keys]
    build: td = lazy(with_inner(td, record))
    ignores: [order]
  lazy-in-tensorclass:
    text: "`td` is a tensorclass that holds a lazy stack."
    kind: lazy
    lacks: [free-keys, key-indexing, every-torch-function]
    build: td = record(with_inner(td, lazy))
    ignores: [order]
  lazy-of-tensorclasses:
    text: "`td` is a `LazyStackedTensorDict` whose members are tensorclasses."
    kind: lazy
    lacks: [free-keys, key-indexing, every-torch-function]
    build: td = lazy(record(td))
    ignores: [order]
  stacked-tensorclasses:
    text: "`td` is what `lazy_stack` makes of tensorclasses."
    kind: lazy
    lacks: [free-keys, key-indexing, every-torch-function]
    build: td = tensordict.lazy_stack([row.clone() for row in record(td).unbind(0)])
    ignores: [order]
    core: yes
  typed:
    text: "`td` is a `TypedTensorDict`."
    kind: typed
    build: td = remade(make_typed, td)
    ignores: [order]
    core: yes
  typed-in-dense:
    text: The nested tensordict is a `TypedTensorDict`.
    build: "td = with_inner(td, lambda agent: remade(make_typed, agent))"
    ignores: [order]
  lazy-of-typed:
    text: "`td` is a lazy stack of `TypedTensorDict` members."
    kind: lazy
    build: "td = lazy(td, 0, lambda member: remade(make_typed, member))"
    ignores: [order]
  typed-in-typed:
    text: "`td` is a `TypedTensorDict`, and so is one of its fields."
    kind: typed
    entries: &whole-container
      [lock_, unlock_, __enter__, __exit__, create_nested, "consolidate::memory", "consolidate::inplace", "consolidate::twice",
       from_consolidated, memmap, memmap_like, load_memmap,
       pickling, clone, __deepcopy__, to, update, update_, set, del_, rename_key_, keys, items]
    build: td = typed(with_inner(td, typed))
    ignores: [order]
    core: yes
  typed-over-lazy:
    text: "`td` is a `TypedTensorDict` that was made from a lazy stack."
    kind: lazy
    entries: *whole-container
    build: td = type(typed(td)).from_tensordict(lazy(td))
    ignores: [order]
    core: yes
  typed-over-lazy-inside:
    text: The nested tensordict is a `TypedTensorDict` that was made from a lazy stack.
    kind: lazy
    entries: *whole-container
    build: "td = with_inner(td, lambda agent: type(typed(agent)).from_tensordict(lazy(agent)))"
    ignores: [order]
    core: yes
  tensorclass-over-lazy-inside:
    text: The nested tensordict is what `lazy_stack` makes of tensorclasses.
    kind: lazy
    lacks: [free-inner-keys]
    build: "td = with_inner(td, lambda agent: tensordict.lazy_stack([row.clone() for row in record(agent).unbind(0)]))"
    ignores: [order]
  tensorclasses-in-dense:
    text: The nested tensordict is a lazy stack of tensorclasses.
    kind: lazy
    lacks: [free-inner-keys]
    entries: *whole-container
    build: "td = with_inner(td, lambda agent: lazy(record(agent)))"
    ignores: [order]
    core: yes
  lazy-of-params:
    text: "`td` is a lazy stack of `TensorDictParams` members."
    kind: lazy
    lacks: [eager]
    entries: *whole-container
    build: "td = lazy(td, 0, lambda member: remade(make_params, member))"
    ignores: [order, gradient]
    core: yes
  lazy-of-files:
    text: "`td` is a lazy stack, and each member is stored in an HDF5 file."
    kind: h5
    lacks: [eager]
    entries: &in-files [lock_, unlock_, create_nested, "clone::deep", "set::new", "set::inner", set_, del_, keys, items, to_dict]
    build: "td = lazy(td, 0, lambda member: remade(make_h5, member))"
    ignores: [order, device]
    core: yes
  zarr:
    text: "`td` is stored in a Zarr group."
    kind: zarr
    lacks: [eager]
    entries: *in-files
    build: td = remade(make_zarr, td)
    ignores: [order, device]
    core: yes
  row-of-file:
    text: "`td` is one row of a tensordict that is stored in an HDF5 file."
    kind: h5
    lacks: [eager]
    entries: *in-files
    build: td = remade(make_h5, td[None])[0]
    refuses:
      Only the whole can lose an entry, or be locked.: [del_, lock_, unlock_]
    ignores: [order, device]
    core: yes
  params:
    text: "`td` is a `TensorDictParams`."
    kind: params
    build: td = remade(make_params, td)
    hardens: &not-in-place
      Upstream refuses on purpose to memory-map it in place.: [memmap_, memmap_refresh_, "make_memmap*"]
    refuses: &buffers
      Its leaves stay buffers.: ["TensorDictParams::converts"]
    ignores: [lock]
    core: yes
  params-in-dense:
    text: The nested tensordict is a `TensorDictParams`.
    kind: params
    build: "td = with_inner(td, lambda agent: remade(make_params, agent))"
    hardens: *not-in-place
    refuses: *buffers
    ignores: [lock]
  h5:
    text: "`td` is stored in an HDF5 file."
    kind: h5
    lacks: [eager]
    build: td = remade(make_h5, td)
    ignores: [order, device]
    refuses:
      A file holds no gradient.: ["nn.*"]
      It offers no `select`.: ["*_from_tensordict"]
    hardens:
      Upstream refuses on purpose to pad a file in place.: ["pad::inplace*"]
    slow: yes
  lazy-and-dense:
    text: "`td` is a lazy stack, and `other` is not."
    kind: lazy
    build: td = lazy(td)
    only: td
    ignores: [order]
    core: yes
  dense-and-lazy:
    text: "`other` is a lazy stack, and `td` is not."
    build: td = lazy(td)
    only: other
    refuses:
      The `out` of a lazy stack is a lazy stack.: ["apply::out"]
    ignores: [order]
    core: yes
  lazy-on-two-dims:
    text: "`td` and `other` are lazy stacks along different dimensions."
    kind: lazy
    build: td = lazy(td)
    only: td
    operands: {other: "lazy(other, 1)"}
    hardens:
      Upstream concatenates only stacks along one dimension.: [cat]
    ignores: [order]
    core: yes
  dense-and-lazy-inside:
    text: The nested tensordict of `other` is a lazy stack, and that of `td` is not.
    build: td = with_inner(td, lazy)
    only: other
    ignores: [order]
  dense-and-tensorclass:
    text: "`other` is a tensorclass, and `td` is not."
    lacks: [key-indexing]
    build: td = record(td)
    only: other
    ignores: [order]
    hardens:
      Upstream joins only containers of one class.: [cat, stack, maybe_dense_stack, dense_stack_tds, collate, from_list]
  tensorclass-and-dense:
    hardens:
      Upstream joins only containers of one class.: [cat, stack, maybe_dense_stack, dense_stack_tds, collate, from_list]
    text: "`td` is a tensorclass, and `other` is not."
    kind: tensorclass
    build: td = record(td)
    only: td
    ignores: [order]
  dense-and-params:
    text: "`other` is a `TensorDictParams`, and `td` is not."
    build: td = remade(make_params, td)
    only: other
    ignores: [lock]
  other-in-other-order:
    text: "`other` lists its keys in another order."
    build: td.set("reward", td.pop("reward")).set(("agent", "pos"), td.pop(("agent", "pos")))
    only: other
    ignores: [order]
    core: yes
---
relation: classes-survive
sort: Nested kinds
text: Wherever the result, or `td` after the call, still has all the fields of a typed container, it has its class.
effects: [view, copy, writes, changes]
values: [moved, computed]
lacks: [free-inner-keys]
refuses:
  The masks are a new tensordict with the same keys.: ["pad_sequence::left-masked"]
  The call builds a `LazyStackedTensorDict` around its operands.: ["LazyStackedTensorDict*"]
check: |
  operands = scene(True)
  facts = snapshot(operands["td"])
  classes = {str(facts[path, "keys"]): name for (path, fact), name in facts.items() if fact == "class" and "Record" in name}
  with building():  # The same values are another relation's promise.
      found = snapshot(outcome(operands, True))
  nodes = [path for path, fact in found if fact == "class" and str(found[path, "keys"]) in classes]
  assert_as(found, {(path, "class"): classes[str(found[path, "keys"])] for path in nodes})
situations:
  class-outside:
    text: "`td` is a tensorclass."
    kind: tensorclass
    build: td = record(td)
    core: yes
  class-inside:
    text: The nested tensordict is a tensorclass.
    build: td = with_inner(td, record)
    core: yes
  class-inside-lazy:
    text: "`td` is a lazy stack, and each member holds a tensorclass."
    kind: lazy
    build: td = lazy(with_inner(td, record))
  class-of-stack:
    text: "`td` is what `lazy_stack` makes of tensorclasses."
    kind: lazy
    lacks: [free-keys, key-indexing, every-torch-function]
    build: td = tensordict.lazy_stack([row.clone() for row in record(td).unbind(0)])
  class-consolidated:
    text: "`td` is consolidated, and holds a tensorclass."
    effects: [view, copy, writes]
    lacks: [unlocked]
    build: td = with_inner(td, record).consolidate()
  typed-class-stored:
    text: "`td` is a `TypedTensorDict`."
    kind: typed
    entries: [memmap, consolidate, pickling]
    build: td = typed(td)
    core: yes
  typed-class-inside:
    text: The nested tensordict is a `TypedTensorDict`.
    build: "td = with_inner(td, lambda agent: remade(make_typed, agent))"
    refuses:
      A lazy stack of them is a `LazyStackedTensorDict`.: [lazy_stack, to_lazystack]
    profile: hardened
