fixture: bits
text: Values that a careless copy would change, and layouts that a careless view would misread.
code: |
  def special(labels):
      return tensor([-0.0, torch.nan, torch.inf, -torch.inf, 1e-45, -0.0, 1.0], dtype=torch.float32)[labels % 7]

  def strided(leaf):
      return torch.stack([leaf, leaf], -1)[..., 1]

  def reversed_in_memory(leaf):
      dims = list(range(leaf.ndim))[::-1]
      return leaf.permute(dims).contiguous().permute(dims)

  def with_dtypes(td, *dtypes):
      for dtype in dtypes:
          values = td.get("reward") * 8
          td.set(str(dtype).removeprefix("torch."), (values > 4 if dtype == torch.bool else values + 1).to(dtype))
      return td
---
relation: moved-to-the-bit
sort: Dtypes and layouts
text: A call that only moves values keeps the dtype and every bit of each one.
uses: [bits]
values: [moved]
lacks: [only-floats]
ignores: [order]
check: assert_as_plain()
situations:
  special-floats:
    text: Some leaves hold -0.0, NaN, infinities and the smallest float. `td` has a device.
    given: td = labelled(td).to("cpu")
    given_operands: &labels {key: '"label"', inner_key: '("agent", "label")'}
    build: &stand-ins td = relabelled(td, stand_in)
    stand_in: special(x)
    core: yes
  booleans-on-device:
    text: Some leaves are boolean, and `td` has a device.
    given: td = labelled(td).to("cpu")
    build: *stand-ins
    stand_in: x % 3 == 0
  large-integers:
    text: Some leaves hold integers that no float can.
    given: &labelled td = labelled(td)
    given_operands: *labels
    build: *stand-ins
    stand_in: x + 2**60
  doubles:
    text: Some leaves hold 64-bit floats.
    given: *labelled
    given_operands: *labels
    build: *stand-ins
    stand_in: x.double() / 7
  booleans:
    text: Some leaves are boolean, so that their size in bytes is not a multiple of four.
    given: *labelled
    given_operands: *labels
    build: *stand-ins
    stand_in: x % 3 == 0
  bfloat16:
    text: Some leaves have a dtype that NumPy lacks.
    given: *labelled
    given_operands: *labels
    build: *stand-ins
    stand_in: x.bfloat16()
    refuses:
      The format is built on NumPy's dtypes.: &numpy [numpy, "*_struct_array", "*_h5", "*_zarr", "*_pandas", "*_csv", "*_json", "*_parquet", "*_arrow"]
  conjugates:
    text: Some leaves are complex, and are conjugated views.
    given: *labelled
    given_operands: *labels
    build: *stand-ins
    stand_in: torch.complex(x.double(), x.double() + 1).conj()
    refuses:
      The format holds no complex numbers, or NumPy takes no such view.: *numpy
  wide-after-narrow:
    text: Leaves of 16 bytes for each element follow one of a few bytes, and `td` has a device.
    entries: &stored [clone, __deepcopy__, consolidate, from_consolidated, memmap, pickling, share_memory_, zero_, update_, stack, cat]
    given: td = labelled(td.set("done", td.get("reward") > 0.5)).to("cpu")
    build: *stand-ins
    stand_in: torch.complex(x.double(), x.double() + 1)
    core: yes
  storage-only-dtypes:
    text: Some leaves have a dtype on which torch has no arithmetic, and `td` has a device.
    entries: *stored
    given: td = labelled(td).to("cpu")
    build: *stand-ins
    stand_in: x.to(torch.uint16)
    refuses:
      Torch cannot pickle this dtype.: [pickling, "consolidate::pickled"]
    core: yes
  no-elements:
    text: Some leaves end in a dimension of size 0.
    given: *labelled
    build: *stand-ins
    stand_in: zeros(*x.shape, 0)
    refuses:
      A column holds a value for each row.: ["*_pandas", "*_csv", "*_json", "*_parquet", "*_arrow"]
    core: yes
  special-floats-lazy:
    text: "`td` is a lazy stack, and some leaves hold -0.0, NaN, infinities and the smallest float."
    kind: lazy
    given: td = lazy(labelled(td), 1)
    build: *stand-ins
    stand_in: special(x)
  booleans-lazy:
    text: "`td` is a lazy stack, and some leaves are boolean."
    kind: lazy
    given: td = lazy(labelled(td))
    given_operands: *labels
    build: *stand-ins
    stand_in: x % 3 == 0
  bytes-consolidated:
    text: "`td` is consolidated, and some leaves hold single bytes."
    effects: [reads, view, copy, writes]
    lacks: [unlocked]
    given: *labelled
    build: td = relabelled(td, stand_in).consolidate()
    stand_in: x.to(torch.uint8)
    ignores: [lock]
---
relation: any-layout
sort: Dtypes and layouts
text: How the values lie in memory makes no difference.
uses: [bits]
values: [moved, computed]
refuses:
  Torch takes a view only where the strides allow it.: [view]
check: assert_as_plain()
situations:
  strided:
    text: Every leaf takes every second element of its memory, from the second on.
    build: td = each_leaf(td, strided)
    core: yes
  reversed-in-memory:
    text: The dimensions of every leaf lie in memory in the opposite order.
    build: td = each_leaf(td, reversed_in_memory)
  members-of-other-dtypes:
    text: "`td` is a lazy stack whose first member holds the same numbers in a smaller dtype."
    kind: lazy
    entries: [get, items, values, "to_dict::plain", to_tensordict, contiguous, "__getitem__::key"]
    build: td = LazyStackedTensorDict(td[0].half(), td[1].clone(), td[2].clone(), stack_dim=0)
    ignores: [class, order]
    core: yes
  sparse:
    text: One leaf is sparse.
    entries: &whole-leaves
      [clone, copy, __copy__, __deepcopy__, detach, cpu, "to::device", "to::dtype", "to::both", "to::inplace", double, select, exclude, rename_key_, flatten_keys, "to_dict::plain",
       pickling, state_dict, lock_, items, get, pop, neg, abs, "update::replace", "apply::double"]
    lacks: [only-floats]
    build: td.set("obs", td.get("obs").to_sparse())
    core: yes
  sparse-on-device:
    text: One leaf is sparse, and `td` has a device.
    entries: *whole-leaves
    lacks: [only-floats]
    given: td = td.to("cpu")
    build: td.set("obs", td.get("obs").to_sparse())
    core: yes
  jagged:
    text: One leaf is a jagged nested tensor.
    entries: *whole-leaves
    lacks: [only-floats]
    given: |
      td = td[:, 0].clone()
      steps = [obs[: length + 1, None] for length, obs in enumerate(td.get("obs"))]
      td.set("steps", torch.nested.as_nested_tensor(steps, layout=torch.jagged))
    build: td = td.to("cpu")
    ignores: [device]
    core: yes
---
fixture: leafwise
text: "`assert_as_torch` first drops the leaves on which torch itself refuses the operation."
code: |
  def by_torch(td, other, operands, path=()):
      found = {}
      for name, value in entries(td).items():
          twin = entries(other)[name]
          if is_container(value):
              found[name] = by_torch(value, twin, operands, (*path, name))
              continue
          try:
              found[name] = on_leaf(value.clone(), twin.clone(), **operands)
          except (RuntimeError, TypeError, IndexError):
              for container in filter(operands.__contains__, ("td", "other")):
                  operands[container].del_((*path, name))
      return found

  def assert_as_torch():
      operands = scene(True)
      td = operands["td"]
      expected = by_torch(afresh(td), afresh(operands.get("other", td)), operands)
      with building():
          assert tensors_in(expected), "torch takes none of the leaves"
      result = call(**operands)
      found = snapshot({"result": td if effect in ("writes", "changes") else result})
      exact = origin == "moved" or not isinstance(td, LazyStackedTensorDict)
      assert_alike(found, snapshot({"result": expected}), ["order"], exact)
---
relation: torch-on-each-leaf
sort: Dtypes and layouts
text: Each leaf gets what torch gives it, to the bit.
uses: [bits, leafwise]
naming: [leaf]
check: assert_as_torch()
situations:
  integer-dtypes:
    text: There are leaves of each integer dtype, and boolean ones, beside the floats.
    given: with_dtypes(td, torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64)
    core: yes
  float-dtypes:
    hardens:
      Upstream negates a difference, which gives a zero the other sign.: [rsub, __rsub__]
    text: There are leaves of each floating-point and complex dtype.
    given: with_dtypes(td, torch.float16, torch.bfloat16, torch.float64, torch.complex64)
    core: yes
  mixed-dtypes-lazy:
    text: "`td` is a lazy stack with leaves of several dtypes."
    kind: lazy
    given: td = lazy(with_dtypes(td, torch.bool, torch.int32, torch.float64))
  other-of-other-dtypes:
    text: The leaves of `other` have other dtypes than those of `td`.
    build: td.set("reward", td.get("reward").double() / 3).set("obs", (td.get("obs") * 8).int() + 1)
    only: other
    core: yes
  special-values:
    text: A leaf holds -0.0, NaN and infinities.
    given: td.set("reward", special((td.get("reward") * 256).long()))
  deep-batch:
    text: A nested tensordict has one more batch dimension.
    given: td = deepened(td)
    core: yes
  no-rows:
    text: The first batch dimension has size 0.
    lacks: [empty-batch]
    given: td = td[:0]
    refuses: &needs-rows
      The call needs rows.:
        ["__getitem__::pairs", "__getitem__::outer", "__getitem__::index-and-position", "__getitem__::index-apart",
         "__getitem__::*mask*", "__getitem__::position-and-index", "masked_fill*::mask", "masked_select::mask",
         "gather::first", "gather::last", "reshape::across", "reshape::unit-dims", "__getitem__::position",
         "__getitem__::element", "__getitem__::index", "__getitem__::repeats", "__getitem__::grid", "__getitem__::rows*",
         "__getitem__::new-dim-and-position", "__setitem__::position", "torch.stack::rows", "masked_select::rows",
         "unflatten::first", "narrow::first", "view::across", "__getitem__::inner-list", "amax::first", "amin::first",
         "quantile::first", "expand::leading", "expand::unit-dim", "reshape::to-scalar", "squeeze::scalar-by-steps"]
    core: yes
  no-members:
    text: "`td` is a lazy stack from which no member was selected."
    kind: lazy
    given: td = lazy(td)[:0]
    refuses: *needs-rows
    profile: hardened
  no-rows-in-members:
    text: "`td` is a lazy stack whose members have no rows."
    kind: lazy
    given: td = lazy(td[:0], 1)
    refuses: *needs-rows
  one-row:
    text: The batch has a single element.
    given: td = td[:1, :1].clone()
    refuses:
      The call needs more rows or columns.:
        ["__getitem__::pairs", "__getitem__::outer", "__getitem__::index-and-position", "__getitem__::index-apart",
         "__getitem__::*mask*", "__getitem__::position-and-index", "masked_fill*::mask", "masked_select::mask",
         "gather::first", "gather::last", "reshape::across", "reshape::unit-dims", "__getitem__::position",
         "__getitem__::element", "__getitem__::index", "__getitem__::repeats", "__getitem__::grid", "__getitem__::rows*",
         "__getitem__::new-dim-and-position", "__setitem__::position", "torch.stack::rows", "masked_select::rows",
         "unflatten::first", "narrow::first", "view::across", "__getitem__::index-last", "__getitem__::columns",
         "repeat_interleave::counts"]
  one-member:
    text: "`td` is a lazy stack of one member."
    kind: lazy
    given: td = lazy(td[:, :1], 1)
    refuses:
      The call needs two columns.:
        ["__getitem__::pairs", "__getitem__::outer", "__getitem__::index-and-position", "__getitem__::index-apart",
         "__getitem__::*mask*", "__getitem__::position-and-index", "masked_fill*::mask", "masked_select::mask",
         "gather::first", "gather::last", "reshape::across", "reshape::unit-dims", "__getitem__::index-last",
         "__getitem__::columns", "repeat_interleave::counts"]
    core: yes
