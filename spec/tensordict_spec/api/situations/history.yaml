fixture: observers
text: "`views_of` reads a tensordict in several ways. `with_views` adds them for the container that a call gave or changed."
needs: [cpu]
code: |
  def views_of(td):
      return {
          "nested keys": tuple(sorted(map(str, td.keys(True, True)))),
          "sorted keys": tuple(td.sorted_keys),
          "items": dict(td.items(True, True)),
          "flat keys": None if tensordict.is_tensorclass(td) else td.flatten_keys("|").to_dict(),
          "pickle": pickled(td),
      }

  def subject(seen):
      return seen["td" if effect in ("writes", "changes") else "result"]

  def with_views(seen):
      return seen | views_of(subject(seen)) if is_container(subject(seen)) else seen

  def looked_at(td):
      td.keys(True, True), td.sorted_keys, td.values(True, True), td.flatten_keys("|"), td.names, td.detach()
      list(td.items(True, True)), repr(td), td.depth, td.bytes()
      return td

  def unlocked_for(call, operands):
      with operands["td"].unlock_():
          return call(**operands)

  def overwritten(td, prepare):
      return prepare(each_leaf(td, torch.zeros_like)).update_(td)

  def reloaded(td):
      td.memmap(path := new_path(), copy_existing=True)
      return tensordict.load_memmap(path, allow_pickle=True)

  def padded(td):
      return each_leaf(td[[1, 0, 1, 2]], lambda leaf: leaf.clone())
---
relation: same-as-fresh
sort: History
text: >-
  The call gives the same result as on a new tensordict with the same contents. So do the keys, the items, the flat
  keys and a pickle of what it gave or changed.
uses: [observers]
values: [moved, computed]
refuses:
  Torch cannot pickle these dtypes.: [uint16, uint32, uint64, complex32]
hardens:
  Upstream can send a memory map that has no file to another process, but cannot pickle it.: ["memmap::anonymous"]
check: assert_as_plain(with_views)
situations:
  unlocked-again:
    text: "`td` was locked, read and unlocked."
    build: looked_at(td.lock_()).unlock_()
  locked:
    text: "`td` is locked, and has been read."
    effects: &keeps-entries [reads, view, copy, writes]
    lacks: [unlocked]
    build: looked_at(td.lock_())
    ignores: [lock]
    core: yes
  locked-lazy:
    text: "`td` is a lazy stack that is locked, and has been read."
    kind: lazy
    effects: *keeps-entries
    lacks: [unlocked]
    given: td = lazy(td)
    build: looked_at(td.lock_())
    ignores: [lock]
  locked-and-written:
    text: "`td` is a lazy stack that was locked and read, and then written through its members."
    kind: lazy
    effects: *keeps-entries
    lacks: [unlocked]
    given: td = lazy(td)
    build: |
      source, td = td, looked_at(lazy(each_leaf(td, torch.zeros_like)).lock_())
      for member, values in zip(td.tensordicts, source.tensordicts):
          member.update_(values)
    ignores: [lock, order]
  locked-and-renamed:
    text: "`td` was locked and read, and then its dimensions were renamed."
    effects: *keeps-entries
    lacks: [unlocked, unnamed]
    given: td = named(td)
    build: looked_at(td.rename_("a", "b").lock_()).rename_("env", "time")
    ignores: [lock]
  unlocked-for-the-call:
    text: "`td` is locked and has been read. It is unlocked for the call alone."
    effects: [changes]
    build: looked_at(td.lock_())
    through: return unlocked_for(call, operands)
    ignores: [lock]
    core: yes
  lazy-unlocked-for-the-call:
    text: "`td` is a lazy stack that is locked and has been read. It is unlocked for the call alone."
    kind: lazy
    effects: [changes]
    given: td = lazy(td)
    build: looked_at(td.lock_())
    through: return unlocked_for(call, operands)
    ignores: [lock]
  keys-renamed:
    text: The nested tensordict and a leaf had other keys.
    build: |
      looked_at(td.rename_key_("agent", "old").rename_key_("obs", ("old", "obs")))
      td.rename_key_(("old", "obs"), "obs").rename_key_("old", "agent")
    ignores: [order]
  named:
    text: The dimensions have been given names.
    lacks: [unnamed]
    build: td = named(td)
    ignores: [names]
    core: yes
  names-erased:
    text: The dimensions had names.
    build: named(td).names = None
  on-device:
    text: "`td` has been given a device."
    build: td = td.to("cpu")
    ignores: [device]
  cast-back:
    text: "`td` was cast to another dtype and a device, and back."
    build: td = td.to("cpu", torch.float64).to(leaf_dtype).clear_device_()
  resized:
    text: The batch size was shorter, and the dimensions were named then.
    lacks: [unnamed]
    given: td.names = ["env", None]
    build: |
      td.batch_size = [3]
      looked_at(td).batch_size = [3, 2]
  sliced:
    text: "`td` is a slice of a larger tensordict."
    build: td = padded(td)[1:]
  changed-through-handle:
    text: The nested tensordict was filled through another reference, after `td` had been read.
    build: |
      agent = td.get("agent")
      angle = agent.pop("angle")
      looked_at(td.lock_()).unlock_()
      agent["angle"] = angle
  grown-stack:
    text: "`td` is a lazy stack that was read, and then gained members and a key."
    kind: lazy
    given: td = lazy(td)
    build: |
      members, rewards = td.tensordicts, [member.pop("reward") for member in td.tensordicts]
      td = looked_at(LazyStackedTensorDict(members[1], stack_dim=0))
      td.append(members[2])
      td.insert(0, members[0])
      for member, reward in zip(members, rewards):
          member["reward"] = reward
    ignores: [order]
  consolidated:
    text: "`td` is consolidated."
    effects: *keeps-entries
    lacks: [unlocked]
    build: td = td.consolidate(metadata=True)
    ignores: [lock, order]
    core: yes
  consolidated-unlocked:
    text: "`td` was consolidated, with names and a device, and unlocked."
    lacks: [unnamed]
    given: td = named(td.to("cpu"))
    build: td = td.consolidate(metadata=True).unlock_()
    ignores: [lock, order]
    core: yes
  consolidated-and-renamed:
    text: "`td` was consolidated, and then its dimensions were renamed."
    effects: *keeps-entries
    lacks: [unlocked, unnamed]
    given: td = named(td)
    build: td = td.rename_("a", "b").consolidate().rename_("env", "time")
    ignores: [lock, order]
  consolidated-in-tensorclass:
    text: "`td` is a tensorclass that was consolidated and unlocked."
    kind: tensorclass
    given: td = record(td)
    build: td = td.consolidate().unlock_()
    ignores: [lock, order]
    refuses:
      The result wraps the tensorclass, which has no fields for flat keys.: [LazyStackedTensorDict, TensorDictParams]
  locked-and-mapped:
    text: "`td` was locked and read, and then memory-mapped in place and written."
    kind: memmap
    effects: *keeps-entries
    lacks: [unlocked]
    build: "td = overwritten(td, lambda blank: mapped(looked_at(blank.lock_())))"
    ignores: [lock, order, device]
    slow: yes
  consolidated-lazy:
    text: "`td` is a lazy stack that was consolidated and unlocked."
    kind: lazy
    given: td = lazy(td, 1)
    build: td = td.consolidate(metadata=True).unlock_()
    ignores: [lock, order]
  consolidated-and-replaced:
    text: "`td` was consolidated, and then a nested leaf was replaced."
    build: |
      angle = td.get(("agent", "angle"))
      td = td.set(("agent", "angle"), torch.zeros_like(angle)).consolidate(metadata=True).unlock_()
      td.get("agent").set("angle", angle)
    ignores: [lock, order]
  consolidated-slice:
    text: "`td` is a slice of a consolidated tensordict."
    effects: *keeps-entries
    lacks: [unlocked]
    build: td = padded(td).consolidate(metadata=True)[1:]
    ignores: [lock, order]
  consolidated-and-pickled:
    text: "`td` was consolidated, pickled and then written."
    effects: *keeps-entries
    lacks: [unlocked]
    build: "td = overwritten(td, lambda blank: pickled(blank.consolidate()))"
    ignores: [lock, order]
  mapped:
    text: "`td` is memory-mapped."
    kind: memmap
    effects: *keeps-entries
    lacks: [unlocked]
    build: td = mapped(td)
    ignores: [lock, order, device]
  mapped-unlocked:
    text: "`td` was memory-mapped and unlocked."
    effects: [changes]
    build: td = mapped(td).unlock_()
    refuses:
      The leaves already have a file.: ["make_memmap*", memmap_refresh_]
    ignores: [lock, order, device, gradient]
  mapped-slice:
    text: "`td` is a slice of a slice of a memory-mapped tensordict."
    kind: memmap
    effects: *keeps-entries
    lacks: [unlocked]
    build: td = mapped(padded(td))[1:][:3]
    ignores: [lock, order, device]
    slow: yes
  shared:
    text: "`td` is in shared memory."
    effects: *keeps-entries
    lacks: [unlocked]
    build: td.share_memory_()
    ignores: [lock, device]
    slow: yes
---
fixture: module-histories
text: Things that happen to a module, and that leave what it computes as it was.
code: |
  def selected_and_reset(module):
      module.select_out_keys(module.out_keys[-1])
      module.reset_out_keys()
      return module

  def called_before(module):
      module(filled(50)[:2].set("action", ones(2, 2, 4)))
      return module

  def cast_and_loaded(module):
      module.double().float().load_state_dict(module.state_dict())
      return module
---
relation: module-as-fresh
sort: History
text: The call gives the same result as with a new module.
uses: [module-histories]
entries: [nn.TensorDictModule.forward, nn.TensorDictSequential.forward, "nn.ProbabilisticTensorDictSequential.*"]
check: assert_as_plain()
situations:
  module-reset:
    text: One output of the module was selected, and the selection was reset.
    operands: {handed: selected_and_reset}
    refuses:
      The reset also ends the sample's own selection.: ["nn.TensorDictSequential.forward::by-name"]
    core: yes
  module-called:
    text: The module was called before, on another batch.
    operands: {handed: called_before}
    core: yes
  module-cast:
    text: The module was cast to another dtype and back, and loaded its own state.
    operands: {handed: cast_and_loaded}
    core: yes
---
relation: saved-afterwards
sort: History
text: What the call gave or changed can be stored, and is the same when it is read back.
uses: [observers]
effects: [view, copy, writes, changes]
values: [moved]
ignores: [lock, order, device, class, gradient]
lacks: [eager]
check: |
  with building():  # The call itself is another relation's promise.
      kept = subject(outcome(scene(True), True))
  if is_container(kept):
      assert_as(snapshot({"read back": stand_in(kept)}), snapshot({"read back": kept}))
situations:
  then-consolidated:
    text: "`td` was consolidated, named and unlocked. The outcome is consolidated and pickled."
    lacks: [unnamed]
    build: td = named(td).consolidate(metadata=True).unlock_()
    stand_in: pickled(x.consolidate())
  text-then-saved:
    text: "`td` has text for each row. The outcome is saved in a folder."
    lacks: [only-tensors, only-floats]
    build: td = with_text(labelled(td))
    stand_in: reloaded(x)
    ignores: [names]
    slow: yes
  lazy-then-consolidated:
    text: "`td` is a lazy stack with names. The outcome is consolidated and pickled."
    kind: lazy
    lacks: [unnamed]
    build: td = lazy(named(td))
    stand_in: pickled(x.consolidate())
  mapped-then-saved:
    text: "`td` was memory-mapped and unlocked. The outcome is saved in another folder."
    build: td = mapped(td).unlock_()
    stand_in: reloaded(x)
    ignores: [names]
    slow: yes
  mapped-then-reloaded:
    text: "`td` is memory-mapped. Its folder is loaded after the call."
    kind: memmap
    effects: [writes]
    lacks: [unlocked]
    build: td = mapped(td)
    stand_in: tensordict.load_memmap(x.saved_path)
---
relation: lock-holds
sort: History
text: Whether or not the call raises an error, every key of a locked tensordict stays, and none is added.
effects: [writes, changes]
refuses:
  These calls lift the lock.: [unlock_, __enter__, __exit__, "make_memmap*"]
check: |
  operands = scene(True)
  before = snapshot({"td": operands["td"]})
  try:
      call(**operands)
  except Exception:
      pass
  assert_alike(snapshot({"td": operands["td"]}), {place: before[place] for place in before if place[1] in ("keys", "lock")})
situations:
  under-lock:
    text: "`td` is locked."
    build: td.lock_()
    core: yes
  under-lock-lazy:
    text: "`td` is a locked lazy stack."
    kind: lazy
    build: td = lazy(td).lock_()
  under-lock-tensorclass:
    text: "`td` is a locked tensorclass that holds another."
    kind: tensorclass
    build: td = record(with_inner(td, record)).lock_()
  under-lock-pickled:
    text: "`td` was locked and then pickled."
    build: td = pickled(td.lock_())
