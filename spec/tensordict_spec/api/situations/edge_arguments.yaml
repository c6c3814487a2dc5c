relation: equal-forms
sort: Edge arguments
text: Two ways to write the same argument give the same result.
check: assert_as_plain()
situations:
  negative-dims:
    text: Dimensions are counted from the end.
    operands: {first: "-2", last: "-1"}
    core: yes
  negative-dims-named:
    text: Dimensions are named, and counted from the end.
    lacks: [unnamed]
    given: td = named(deepened(td))
    operands: {first: "-2", last: "-1"}
    core: yes
  negative-dims-lazy:
    text: "`td` is a lazy stack, and dimensions are counted from the end."
    kind: lazy
    given: td = lazy(td, 1)
    operands: {first: "-2", last: "-1"}
    core: yes
  negative-positions:
    text: Positions are counted from the end.
    operands: {row: "-2", index: "tensor([-1, -3])"}
    core: yes
  negative-positions-lazy:
    text: "`td` is a lazy stack, and positions are counted from the end."
    kind: lazy
    given: td = lazy(td)
    operands: {row: "-2", index: "tensor([-1, -3])"}
    core: yes
  tuples:
    text: A tuple stands for a list.
    operands: {listed: "lambda *items: items"}
    core: yes
  tuples-lazy:
    text: "`td` is a lazy stack, and a tuple stands for a list."
    kind: lazy
    given: td = lazy(td)
    operands: {listed: "lambda *items: items"}
    core: yes
  list-indices:
    text: Lists stand for index tensors and masks over one dimension.
    entries: &indexing [__getitem__, __getitems__, __setitem__, get_at, set_at_, update_at_]
    operands: &lists {index: "[2, 0]", rows: "[True, False, True]"}
    core: yes
  list-indices-lazy:
    text: "`td` is a lazy stack, and lists stand for index tensors and masks over one dimension."
    kind: lazy
    entries: *indexing
    given: td = lazy(td)
    operands: *lists
    core: yes
  list-indices-text:
    text: "`td` has text for each row, and lists stand for index tensors and masks over one dimension."
    entries: *indexing
    values: [moved]
    given: td = with_text(labelled(td))
    operands: *lists
    core: yes
  numpy-indices:
    text: NumPy's arrays and integers stand for indices and masks.
    entries: *indexing
    operands: &arrays
      index: np.array([2, 0])
      rows: np.array([True, False, True])
      mask: np.array([[True, False], [False, False], [True, True]])
      row: np.int64(1)
    core: yes
  numpy-indices-lazy:
    text: "`td` is a lazy stack, and NumPy's arrays and integers stand for indices and masks."
    kind: lazy
    entries: *indexing
    given: td = lazy(td)
    operands: *arrays
    core: yes
  numpy-indices-text:
    text: "`td` has text for each row, and NumPy's arrays and integers stand for indices and masks."
    entries: *indexing
    values: [moved]
    given: td = with_text(labelled(td))
    operands: *arrays
    core: yes
  small-indices:
    text: A range stands for an index tensor, and a tensor with no dimensions for a position.
    entries: *indexing
    operands: {index: "range(2, -1, -2)", row: tensor(1)}
    core: yes
  small-indices-lazy:
    text: "`td` is a lazy stack. An index tensor has 32 bits, and a tensor with no dimensions stands for a position."
    kind: lazy
    entries: *indexing
    given: td = lazy(td)
    operands: {index: "tensor([2, 0], dtype=torch.int32)", row: tensor(1)}
    core: yes
  numpy-values:
    text: A NumPy array stands for a tensor that is to be stored.
    operands: &numpy-values {passed: "lambda values: values.numpy()"}
    hardens:
      Upstream's `update_at_` takes only tensors and tensordicts.: [update_at_]
    core: yes
  numpy-values-lazy:
    text: "`td` is a lazy stack, and a NumPy array stands for a tensor that is to be stored."
    kind: lazy
    given: td = lazy(td)
    operands: *numpy-values
    core: yes
  numpy-values-tensorclass:
    text: "`td` is a tensorclass, and a NumPy array stands for a tensor that is to be stored."
    kind: tensorclass
    given: td = record(td)
    operands: *numpy-values
    core: yes
  repeated-keys:
    text: Each key of a list is given twice.
    entries: &key-lists ["*::listed*", "*::some-keys"]
    operands: &twice {listed: "lambda *items: [*items, *items]"}
    hardens: &pops-twice
      Upstream does not promise to take out one key twice.: [separates]
    core: yes
  repeated-keys-lazy:
    text: "`td` is a lazy stack, and each key of a list is given twice."
    kind: lazy
    entries: *key-lists
    given: td = lazy(td)
    operands: *twice
    hardens: *pops-twice
    core: yes
  numpy-indices-tensorclass:
    text: "`td` is a tensorclass, and NumPy's arrays and integers stand for indices and masks."
    kind: tensorclass
    entries: *indexing
    given: td = record(td)
    operands: *arrays
    core: yes
  negative-text:
    text: "`td` has text for each row, and dimensions and positions are counted from the end."
    values: [moved]
    lacks: [only-tensors, only-floats]
    given: td = with_text(labelled(td))
    operands: {first: "-2", last: "-1", row: "-2", index: "tensor([-1, -3])"}
    core: yes
  numpy-numbers:
    text: NumPy's scalars stand for dimensions, sizes and numbers.
    operands: {first: np.int64(0), last: np.int64(1), size: np.int64(2), number: np.float64(0.5)}
    profile: hardened
    core: yes
  numpy-number-in-tensorclass:
    text: "`td` is a tensorclass, and a NumPy scalar stands for a number."
    kind: tensorclass
    given: td = record(td)
    operands: {number: np.float64(0.5)}
    core: yes
  tensor-number:
    text: A tensor with no dimensions stands for a number.
    operands: {number: tensor(0.5)}
    core: yes
  wrapped-keys:
    text: Keys are wrapped in further tuples.
    operands: &wrapped {key: '("reward",)', inner_key: '(("agent",), ("angle",))'}
    core: yes
  wrapped-keys-lazy:
    text: "`td` is a lazy stack, and keys are wrapped in further tuples."
    kind: lazy
    given: td = lazy(td)
    operands: *wrapped
  wrapped-keys-tensorclass:
    text: "`td` is a tensorclass, and keys are wrapped in further tuples."
    kind: tensorclass
    given: td = record(td)
    operands: *wrapped
  path-object:
    text: The path is a `Path`, with a space and an accent in its name.
    operands: {path: 'Path(f"é {new_path()}").absolute()'}
    core: yes
---
fixture: spellings
text: "`respelt` gives a snapshot as it would be if some keys were spelt otherwise."
code: |
  def with_keys(td, keys, node=False):
      for step, name in enumerate(keys):
          leaf = td.get("reward") + step + 1
          td.set(name, dense({"inside": leaf}, batch(td)) if node else leaf)
      return td

  def shadowing(td, classes={}):
      fields = tuple(td.keys())
      if fields not in classes:
          name, body = f"Shadowing{len(classes)}", {"__annotations__": dict.fromkeys(fields, object)}
          classes[fields] = globals()[name] = tensordict.tensorclass(type(name, (), body), shadow=True)
      return classes[fields].from_tensordict(td)

  def shadowing_inside(td):
      for name in [name for name in td.keys() if name not in ("reward", "agent", "obs")]:
          td.rename_key_(name, ("agent", name))
      return with_inner(td, shadowing)

  def respelt(value, spelling):
      if isinstance(value, str):
          for old in sorted(spelling, key=len, reverse=True):
              value = value.replace(old, spelling[old])
          return value
      if isinstance(value, list | tuple) and not (value and isinstance(value[0], int | float)):
          return type(value)(respelt(part, spelling) for part in value)
      return value

  def assert_as_respelt(keys, node=False, then=lambda td: td):
      tame = [f"{name[0] if name[0].isalnum() else 'A'}key{step}x" for step, name in enumerate(keys)]
      def seen(spelt, spelling):
          operands = scene(True)
          with building():
              operands |= {name: then(with_keys(operands[name], spelt, node)) for name in only if name in operands}
          facts = snapshot(outcome(operands, True))
          return {
              (respelt(path, spelling), fact): sorted(map(str, respelt(value, spelling))) if fact == "keys" else respelt(value, spelling)
              for (path, fact), value in facts.items()
          }
      with plain_case():
          expected = seen(tame, dict(zip(tame, keys)))
      assert_as(seen(keys, {}), expected)
---
relation: any-key
sort: Edge arguments
text: The spelling of a key makes no difference to what becomes of its entry.
uses: [spellings]
values: [moved, computed]
ignores: [class]
refuses:
  The result follows the order of the alphabet.: ["*::sorted*", popitem]
  The fields of a named tuple are identifiers.: ["*_namedtuple"]
  A module refuses a buffer that is named like one of its attributes.: [to_module, from_module, from_modules]
hardens:
  Upstream orders the keys of the result by their hashes.: [pad_sequence]
check: assert_as_respelt(*stand_in(None))
situations:
  keys-like-methods:
    text: Some keys are the names of methods and properties.
    stand_in: '[["keys", "items", "data", "names", "batch_size", "self"]]'
  keys-like-parameters:
    text: Some keys are the names of common parameters.
    stand_in: '[["inplace", "source", "out", "lock", "cls", "default"]]'
  keys-of-formats:
    text: Some keys are words that file formats use for their own fields.
    stand_in: '[["shape", "device", "dtype", "type", "leaves", "cls_metadata", "non_tensors"]]'
    core: yes
  nodes-of-formats:
    text: Some nested tensordicts have keys that file formats use for their own fields.
    stand_in: '[["shape", "device", "leaves", "cls", "metadata", "non_tensors"], True]'
  keys-like-files:
    text: Some keys hold slashes, spaces, percent signs and accents, or differ only in case.
    stand_in: '[["a/b", "a%2Fb", "a b", "Obs", "é", "0"]]'
    lacks: [literal-keys]
  keys-that-extend:
    text: Some keys start with other keys, or repeat a key of the nested tensordict.
    stand_in: '[["agents", "agent_pos", "obs2", "angle", "rew"]]'
  keys-like-methods-lazy:
    text: "`td` is a lazy stack, and some keys are the names of its attributes."
    kind: lazy
    stand_in: '[["stack_dim", "tensordicts", "keys", "values"], False, lazy]'
    ignores: [order]
  fields-like-methods:
    text: "`td` is a tensorclass, and some fields are named like methods of other Python objects."
    kind: tensorclass
    stand_in: '[["key", "value", "index", "count", "item", "input"], False, record]'
    ignores: [order]
  fields-that-shadow:
    text: "`td` is a tensorclass with `shadow=True`, and some fields hide methods that the call does not name."
    kind: tensorclass
    stand_in: '[["values", "data", "sin", "tolist", "is_empty", "depth"], False, shadowing]'
    refuses:
      The field hides the call.: [values, data, sin, tolist, is_empty, depth]
    ignores: [order]
    slow: yes
  shadow-and-properties:
    text: "`td` is a tensorclass with `shadow=True`, and no field hides the property that the call sets."
    kind: tensorclass
    entries: [names, batch_size]
    stand_in: '[["values", "data"], False, shadowing]'
    ignores: [order]
    core: yes
  inner-fields-that-shadow:
    text: The nested tensordict is a tensorclass with `shadow=True`, and its fields hide the methods of a mapping.
    lacks: [free-inner-keys]
    entries: [neg, "add::other", "sum::first", update_, "apply::double", "stack::first", "clone::deep", lock_, bytes, to_dict]
    stand_in: '[["values", "items"], False, shadowing_inside]'
    ignores: [order]
    core: yes
  typed-fields-like-methods:
    text: "`td` is a `TypedTensorDict`, and some fields are named like common parameters."
    kind: typed
    stand_in: '[["key", "value", "index", "source", "input"], False, lambda td: remade(make_typed, td)]'
    ignores: [order]
---
fixture: ragged
text: "`ragged` gives each member of a stack a label of another length, and `evened` cuts the labels to one length."
code: |
  def ragged(td, dim=0):
      stack = lazy(td, dim)
      for step, member in enumerate(stack.tensordicts):
          member["label"] = member["label"].repeat(1, step + 1)
      return stack

  def evened(value):
      if isinstance(value, list | tuple):
          return [evened(part) for part in value]
      if isinstance(value, LazyStackedTensorDict) and value.tensordicts:
          return LazyStackedTensorDict(*map(evened, value.tensordicts), stack_dim=value.stack_dim)
      if is_container(value):
          return each_leaf(value, lambda leaf: leaf[..., :1] if leaf.dtype == torch.int64 else leaf)
      return value
---
relation: ragged-rows
sort: Edge arguments
text: Each row keeps its own leaf, whatever its length, and the other leaves are as in the plain case.
uses: [ragged]
values: [moved]
lacks: [only-floats]
ignores: [class, order]
entries:
  [__getitem__, __iter__, cat, stack, lazy_stack, maybe_dense_stack, clone, copy, __copy__, __deepcopy__, detach,
   select, exclude, rename_key_, del_, permute, transpose, unsqueeze, squeeze, flatten, unflatten, unbind, split, chunk,
   repeat, pickling, consolidate, memmap, memmap_, load_memmap, lock_, share_memory_, cpu, update, update_, narrow]
refuses:
  A dense stack needs leaves of one shape.: ["stack::rows", "*::out*"]
hardens:
  Upstream does not promise to narrow ragged leaves.: [narrow]
check: "assert_as_plain(lambda seen: {name: evened(value) for name, value in seen.items()})"
situations:
  ragged:
    text: "`td` is a lazy stack, and one leaf has another length in each member."
    kind: lazy
    given: &one-long td.set("label", (td.get("reward") * 256).long()[..., None])
    build: td = ragged(td)
    core: yes
  dense-and-ragged:
    text: "`other` is such a stack, and `td` is a `TensorDict`."
    entries: ["cat::first", lazy_stack, maybe_dense_stack]
    given: *one-long
    build: td = ragged(td)
    only: other
    core: yes
---
relation: counts-add-up
sort: Edge arguments
text: The count for a lazy stack is the sum of the counts for its members.
uses: [ragged]
entries: &counts [numel, bytes, param_count]
check: |
  td = scene(True)["td"]
  with plain_case():
      expected = sum(call(member) for member in td.tensordicts)
  assert_as(snapshot({"result": call(td)}), snapshot({"result": expected}))
situations:
  counted-ragged-leaf:
    text: "`td` is a lazy stack, and one leaf has another length in each member."
    kind: lazy
    given: td.set("label", td.get("reward")[..., None].clone())
    build: td = ragged(td)
    core: yes
  counted-ragged-batch:
    text: "`td` is a lazy stack whose members have different batch sizes."
    kind: lazy
    entries: *counts
    given: td = tensordict.lazy_stack([td[:1].clone(), td])
    standard_from: "0.16"
    core: yes
---
relation: batch-without-leaves
sort: Edge arguments
text: The result has the batch size and the names that it has in the plain case.
naming: [leaf]
values: [moved]
lacks: [unnamed]
check: |
  with plain_case():
      expected = observe(False)
  wanted = {(path, fact): expected[path, fact] for path, fact in expected if len(path) == 1 and fact in ("batch size", "names")}
  assert_as(observe(True), wanted)
situations:
  no-keys:
    text: "`td` has no entries."
    given: td = named(td)
    build: td = td.empty()
    core: yes
  no-keys-lazy:
    text: "`td` is a lazy stack whose members have no entries."
    kind: lazy
    given: td = lazy(named(td))
    build: td = td.empty()
    core: yes
  only-text:
    text: The only entry is a text for all rows.
    given: td = named(td)
    build: td = td.empty().set("note", NonTensorData("text", batch_size=[3, 2]))
    core: yes
---
relation: all-or-nothing
sort: Edge arguments
text: If the call raises an error, `td` is as it was.
effects: [writes, changes]
refuses:
  The sample makes several calls.:
    ["nn.*", "make_memmap*", memmap_refresh_, __enter__, __exit__, popitem, filter_empty_, "rename_::by-name", "unlock_::after-lock"]
profile: hardened
check: |
  with plain_case():
      outcome(scene(False), False)
  operands = scene(True)
  before = snapshot({"td": operands["td"]})
  try:
      call(**operands)
  except Exception:
      assert_alike(snapshot({"td": operands["td"]}), before)
situations:
  other-of-wrong-shape:
    text: The last leaf of `other` has a shape that does not fit.
    build: td.set("obs", ones(3, 2, 5, dtype=leaf_dtype))
    only: other
  other-with-node-for-leaf:
    text: "`other` has a nested tensordict where `td` has its last leaf."
    build: 'td.set("obs", dense({"inside": td.pop("obs")}, [3, 2]))'
    only: other
  beside-params:
    text: The nested tensordict is a `TensorDictParams`, which some calls cannot change in place.
    kind: params
    entries: &in-place [memmap_, share_memory_, "consolidate::inplace", "to::inplace", "pad::inplace", "flatten::inplace"]
    build: "td = with_inner(td, lambda agent: remade(make_params, agent))"
    core: yes
  beside-lazy:
    text: The nested tensordict is a lazy stack, which some calls cannot change in place.
    kind: lazy
    entries: *in-place
    build: td = with_inner(td, lazy)
    core: yes
  out-of-range:
    text: The last position of an index is out of range, in a lazy stack.
    kind: lazy
    build: td = lazy(td)
    operands: {index: "tensor([0, 7])"}
  locked-inside:
    text: The nested tensordict is locked.
    effects: [changes]
    build: td.get("agent").lock_()
  locked-member:
    text: "`td` is a lazy stack, and its last member is locked."
    kind: lazy
    effects: [changes]
    build: |
      td = lazy(td)
      td[2].lock_()
