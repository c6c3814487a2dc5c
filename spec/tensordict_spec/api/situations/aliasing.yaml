relation: same-as-with-copies
sort: Aliasing
text: The call gives the same result as on copies that share no memory.
values: [moved, computed]
ignores: [class, order]
check: |
  def seen(operands):
      found = outcome(operands, True)
      return snapshot({name: found[name] for name in ("result", "td")})
  copies = {name: afresh(value) if name in ("td", "other") else value for name, value in scene(True).items()}
  with plain_case():
      expected = seen(copies)
  assert_as(seen(scene(True)), expected)
situations:
  other-is-td:
    text: "`other` is `td` itself."
    operands: {other: td}
    refuses: &overlaps
      Torch refuses a write whose source overlaps its target in part.: [__setitem__, "*_at_", "*::out*", "_get_sub_tensordict::write"]
    core: yes
  other-is-td-lazy:
    text: "`other` is `td` itself, a lazy stack."
    kind: lazy
    given: td = lazy(td)
    operands: {other: td}
    refuses: *overlaps
  other-shares-leaves:
    text: "`other` is a shallow copy of `td`."
    operands: {other: td.copy()}
    profile: hardened
  other-crosses-leaves:
    text: Two leaves of `other` are those of `td`, under each other's keys.
    values: [moved]
    operands:
      other: other.set("reward", td["agent", "angle"]).set(("agent", "angle"), td["reward"])
    profile: hardened
    core: yes
  other-has-the-members:
    text: "`td` and `other` are lazy stacks of the same members, in opposite orders."
    kind: lazy
    values: [moved]
    given: td = lazy(td)
    operands: {other: "LazyStackedTensorDict(*td.tensordicts[::-1], stack_dim=0)"}
    profile: hardened
    core: yes
  member-twice:
    text: "`td` is a lazy stack that holds one member twice."
    kind: lazy
    effects: &no-writes [reads, view, copy, changes]
    build: |
      members = lazy(td).tensordicts
      td = LazyStackedTensorDict(members[0], members[1], members[0], stack_dim=0)
    core: yes
  flat-member-twice:
    text: "`td` is a lazy stack that holds one member twice, and no member has a nested tensordict."
    kind: lazy
    effects: [changes]
    entries: ["pad::inplace*", "*flatten::inplace", "repeat::inplace", "roll::inplace", "to::inplace", "*flatten_keys::inplace"]
    given: td.del_("agent")
    build: |
      members = lazy(td).tensordicts
      td = LazyStackedTensorDict(members[0], members[1], members[0], stack_dim=0)
    core: yes
  member-twice-inside:
    text: The nested tensordict is a lazy stack that holds one member twice.
    kind: lazy
    effects: *no-writes
    build: |
      members = lazy(td.get("agent")).tensordicts
      td = td[[0, 1, 0]].set("agent", LazyStackedTensorDict(members[0], members[1], members[0], stack_dim=0))
  leaf-twice:
    text: One tensor is stored under two keys.
    effects: *no-writes
    build: td.set(("agent", "angle"), td.get("reward"))
    refuses: &loads
      The call writes into the tensors.: ["load_state_dict::nested", "*::out"]
    core: yes
  node-twice:
    text: One nested tensordict is stored under two keys.
    effects: *no-writes
    lacks: [free-inner-keys]
    build: td.set("twin", td.get("agent"))
    refuses:
      A change to the entries of a nested tensordict shows under both keys.:
        [update, set, __setitem__, load_state_dict, load_, load_memmap_, "nn.*", "*::out", "make_memmap*", memmap_refresh_, "*::inplace*"]
    core: yes
  leaves-of-one-tensor:
    text: Two leaves are views of a third, and one starts where it does.
    effects: *no-writes
    build: td.set("reward", td.get("obs")[..., 0]).set(("agent", "pos"), td.get("obs")[..., 1:3])
    refuses: *loads
  expanded:
    text: Every leaf is one row, expanded.
    effects: *no-writes
    build: td = td[:1].expand(3, 2)
    refuses:
      The call writes into the tensors, or needs strides that allow a view.: ["load_state_dict::nested", "*::out", view]
---
fixture: scribbling
text: "`scribble` overwrites all that a result holds, in place."
code: |
  def scribble(value):
      if isinstance(value, list | tuple | dict):
          for part in value.values() if isinstance(value, dict) else value:
              scribble(part)
      elif isinstance(value, torch.Tensor) and not value.is_quantized and not value.is_nested and value.numel():
          value.detach()[tuple(0 if step == 0 and length else slice(None) for step, length in zip(value.stride(), value.shape))] = 0
      elif isinstance(value, NonTensorStack) and all(value.shape):
          value[(0,) * value.ndim] = NonTensorData("scribbled")
      elif is_container(value):
          scribble(value.tensordicts if isinstance(value, LazyStackedTensorDict) else entries(value))
          if type(value) is TensorDict and not value.is_locked:
              value.clear()
---
relation: keeps-to-its-effect
sort: Aliasing
text: >-
  The call changes no argument but `td`, and changes `td` only if that is its purpose. A write goes into the tensors
  that were there. A copy can be overwritten, and the arguments stay as they were.
uses: [scribbling]
check: |
  operands = scene(True)
  td = operands["td"]
  kept = {name: value for name, value in operands.items() if name != "td" or effect not in ("writes", "changes")}
  before, earlier = snapshot(kept), td.copy() if effect == "writes" else None
  with building():  # The call itself is another relation's promise.
      result = call(**operands)
  if effect == "copy":
      scribble(result)
  assert_alike(snapshot(kept), before, not_kept)
  if effect == "writes" and "label" not in entries(td):
      now = snapshot({"an earlier view of td": td})
      assert_alike(snapshot({"an earlier view of td": earlier}), {place: now[place] for place in now if place[1] == "values"})
situations:
  watched:
    text: The arguments are those of the plain case, with names.
    lacks: [unnamed]
    build: td = named(td)
    core: yes
  watched-negative:
    text: Positions and dimensions are counted from the end, in a lazy stack.
    kind: lazy
    build: td = lazy(td)
    operands: {index: "tensor([-1, -3])"}
  watched-lazy:
    text: "`td` is a lazy stack."
    kind: lazy
    build: td = lazy(td)
    core: yes
  watched-tensorclass:
    text: "`td` is a tensorclass that holds another."
    kind: tensorclass
    lacks: [free-inner-keys]
    build: td = record(with_inner(td, record))
  watched-text:
    text: Each row has a text of its own.
    values: [moved]
    lacks: [only-tensors, only-floats]
    build: td = with_text(labelled(td))
    profile: hardened
  watched-consolidated:
    text: "`td` is consolidated, and has a device."
    effects: [reads, view, copy, writes]
    lacks: [unlocked]
    build: td = td.to("cpu").consolidate()
  watched-other-named:
    text: "`other` has names and a device, and `td` has not."
    build: td = named(td.to("cpu"))
    only: other
    effects: [reads, view, copy]
    profile: hardened
