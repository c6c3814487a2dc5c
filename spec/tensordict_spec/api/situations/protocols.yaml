relation: copies-work-alike
sort: Python protocols
text: A copy works as the original does.
values: [moved, computed]
check: assert_as_plain()
situations:
  pickled:
    text: "`td` went through `pickle`, with names and a device."
    lacks: [unnamed]
    given: td = named(td.to("cpu"))
    build: td = pickled(td)
  pickled-lazy:
    text: "`td` is a lazy stack with names that went through `pickle`."
    kind: lazy
    lacks: [unnamed]
    given: td = lazy(named(td), 1)
    build: td = pickled(td)
  deep-copied-params:
    hardens:
      Upstream refuses on purpose to memory-map it in place.: [memmap_, memmap_refresh_, "make_memmap*"]
    text: "`td` is a deep copy of a `TensorDictParams`."
    kind: params
    given: td = remade(make_params, td)
    build: td = copy.deepcopy(td)
  copied-tensorclass:
    text: "`td` is a shallow copy of a tensorclass."
    kind: tensorclass
    given: td = record(td)
    build: td = copy.copy(td)
    ignores: [order]
  pickled-typed:
    text: "`td` is a `TypedTensorDict` that went through `pickle`."
    kind: typed
    given: td = remade(make_typed, td)
    build: td = pickled(td)
    ignores: [order]
  deep-copied-module:
    text: The module is a deep copy.
    operands: {handed: copy.deepcopy}
    core: yes
  copied-module:
    text: The module is a shallow copy.
    operands: {handed: copy.copy}
    core: yes
  pickled-module:
    text: The module went through `pickle`.
    operands: {handed: pickled}
    core: yes
---
fixture: lifetimes
text: "`survivors` counts the containers that outlive their last reference while the cycle collector is off."
code: |
  import gc
  import weakref

  def survivors():
      operands = scene(True)
      with building():  # The call itself is another relation's promise.
          seen = outcome(operands, True)
      watched = {name: weakref.ref(value) for name, value in seen.items() if is_container(value)}
      del operands, seen
      return [name for name, reference in watched.items() if reference() is not None]
---
relation: freed
sort: Python protocols
text: The operands and the result are freed as soon as the last reference to them goes, without the cycle collector.
uses: [lifetimes]
profile: hardened
check: |
  gc.disable()
  try:
      alive = survivors()
  finally:
      gc.enable()
  assert not alive, f"Not freed: {', '.join(alive)}"
situations:
  dropped:
    text: "`td` is dropped after the call."
    core: yes
  dropped-locked:
    text: "`td` is locked, and is dropped after the call."
    effects: [reads, view, copy, writes]
    lacks: [unlocked]
    build: td.lock_()
    core: yes
  dropped-lazy:
    text: "`td` is a locked lazy stack, and is dropped after the call."
    kind: lazy
    effects: [reads, view, copy, writes]
    lacks: [unlocked]
    build: td = lazy(td).lock_()
  dropped-tensorclass:
    text: "`td` is a tensorclass, and is dropped after the call."
    kind: tensorclass
    build: td = record(td)
---
fixture: blocks
text: "`edit` is the body of a block. It writes every leaf, and adds one if it can."
code: |
  import contextlib

  def edit(inner):
      inner.update_(each_leaf(inner, lambda leaf: leaf + 1))
      if not inner.is_locked:
          inner.set("added", ones(batch(inner)))

  def in_block(call, operands):
      with call(**operands) as inner:
          edit(inner)
---
relation: blocks-end-alike
sort: Python protocols
text: When the block has ended, `td` is as it is after a plain `with` block that makes the same writes.
uses: [blocks]
naming: [block]
check: |
  with plain_case():
      in_block(call, expected := scene(False))
  through(call, operands := scene(True))
  assert_as(snapshot({"td": operands["td"]}), snapshot({"td": expected["td"]}))
situations:
  exit-stack:
    text: An `ExitStack` opens the block.
    through: |
      with contextlib.ExitStack() as stack:
          edit(stack.enter_context(call(**operands)))
    core: yes
  block-after-reads:
    text: Other views of `td` are made between the call and its block, and inside the block.
    effects: [view, copy]
    through: |
      view = call(**operands)
      operands["td"].unsqueeze(0), operands["td"].flatten_keys()
      with view as inner:
          inner.unsqueeze(0), inner.flatten_keys(), operands["td"].transpose(0, 1)
          edit(inner)
    core: yes
  block-in-block:
    text: The writes are made in a second block inside the first.
    through: |
      with call(**operands) as inner, inner.unsqueeze(0) as innermost:
          edit(innermost)
    effects: [view, copy]
    core: yes
  block-after-block:
    text: An earlier block on `td` was interrupted.
    through: |
      with contextlib.suppress(KeyboardInterrupt), call(**operands):
          raise KeyboardInterrupt
      in_block(call, operands)
    core: yes
  block-negative-dims:
    text: Dimensions are named, and counted from the end.
    lacks: [unnamed]
    given: td = named(td)
    operands: {first: "-2", last: "-1"}
    through: in_block(call, operands)
    core: yes
  block-on-lazy:
    text: "`td` is a lazy stack."
    kind: lazy
    build: td = lazy(td)
    through: in_block(call, operands)
    ignores: [class, order]
    core: yes
  block-on-typed:
    text: "`td` is a `TypedTensorDict` that holds a tensorclass."
    kind: typed
    lacks: [free-inner-keys]
    build: td = remade(make_typed, with_inner(td, record))
    through: in_block(call, operands)
    ignores: [class, order]
    core: yes
---
relation: blocks-restore
sort: Python protocols
text: The exception passes on, and `td` has the keys, the batch size and the lock that it had before the call.
naming: [block]
check: |
  operands = scene(True)
  before = snapshot({"td": operands["td"]})
  try:
      with call(**operands):
          raise stand_in(None)
  except type(stand_in(None)):
      assert_as(snapshot({"td": operands["td"]}), before)
  else:
      raise AssertionError("The block swallowed the exception")
situations:
  interrupted:
    text: A `KeyboardInterrupt` ends the block.
    stand_in: KeyboardInterrupt()
    core: yes
  failed-while-locked:
    text: "`td` is locked, and an error ends the block."
    build: td.lock_()
    stand_in: ZeroDivisionError()
    core: yes
  failed-tensorclass:
    text: "`td` is a locked tensorclass, and an error ends the block."
    kind: tensorclass
    build: td = record(td).lock_()
    stand_in: ZeroDivisionError()
    core: yes
  failed-lazy:
    text: "`td` is a locked lazy stack, and an error ends the block."
    kind: lazy
    build: td = lazy(td).lock_()
    stand_in: ZeroDivisionError()
    core: yes
