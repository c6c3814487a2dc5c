name: sequences
type: chapter
title: Sequences of calls
summary: What a call does depends on what a tensordict holds now, and not on the calls that came before.
description: >-
  A sequence starts from a situation. It then makes sample calls, one after another, on the container and on other
  handles: its views, members, nested tensordicts and earlier results. Before each call, a twin is built from the
  contents, with the same classes, names, locks and sharing of memory, but with no past. `tdspec fuzz` runs this law
  for any number of steps.
see: [situations, invariants]
profile: hardened
laws:
  as-on-a-twin:
    text: >-
      In any sequence, each call gives the result and leaves the contents that it does on the twin, or both raise an
      error. So do the keys, the items, the flat keys, a pickle and the printed form. A call that raises changes
      nothing, and nor does one that only reads. Each entry still starts with its batch size, and all that a locked
      tensordict holds is locked. A write to a copy does not reach its source, nor the other way round.
    uses: [scene, observers, twins, stepping]
    timeout: 180
    code: sequence_law(steps=600, seed=0)
---
fixture: twins
text: >-
  `rebuilt` makes a twin, and `like` an operand with the same entries. `part` gives another handle on a container.
  `stored` tells whether it is in a file, shared memory or one buffer, which a twin is not.
needs: [cpu]
code: |
  class NoTwin(Exception):
      """The container holds something that a twin cannot be built from."""

  def rebuilt(value, made):
      if id(value) not in made:
          twin = rebuilt_tensor(value, made) if isinstance(value, torch.Tensor) else rebuilt_node(value, made)
          made[id(value)] = value, twin.lock_() if getattr(value, "is_locked", False) else twin
      return made[id(value)][1]

  def rebuilt_tensor(leaf, made):
      if leaf.requires_grad or leaf.is_meta or leaf.is_nested or type(leaf).__name__ == "UnbatchedTensor":
          raise NoTwin
      memory = leaf.untyped_storage()
      if (place := (memory.data_ptr(), memory.nbytes())) not in made:
          made[place] = memory.clone()
      return torch.empty(0, dtype=leaf.dtype, device=leaf.device).set_(made[place], leaf.storage_offset(), leaf.shape, leaf.stride())

  def rebuilt_node(node, made):
      names = list(node.names)
      if type(node) in (LazyStackedTensorDict, NonTensorStack) and node.tensordicts:
          members = [rebuilt(member, made) for member in node.tensordicts]
          return type(node)(*members, stack_dim=node.stack_dim, stack_dim_name=names[node.stack_dim])
      options = {"batch_size": node.batch_size, "device": node.device, "names": names if any(names) else None}
      if type(node) is TensorDict:
          twin = TensorDict({key: rebuilt(node.get(key), made) for key in node.keys()}, **options)
          if layouts(twin) != layouts(node):
              raise NoTwin  # A change through a part's own handle has set it at odds with its holder.
          return twin
      if type(node) is NonTensorData:
          return NonTensorData(node.data, **options)
      if is_record(node):
          return type(node).from_tensordict(rebuilt(node._tensordict, made))
      raise NoTwin

  def parts_of(node):
      if isinstance(node, LazyStackedTensorDict):
          return list(node.tensordicts)
      if isinstance(node, TensorDict):
          return [node.get(key) for key in node.keys()]
      return [node._tensordict] if is_record(node) else []

  def is_record(node):
      return type(node).__name__.startswith("Record") and tensordict.is_tensorclass(node)

  def layouts(node):
      return [(held.batch_size, held.device, list(held.names)) for held in parts_of(node) if not isinstance(held, torch.Tensor)]

  def nodes_of(node):
      return [node, *(inner for held in parts_of(node) if not isinstance(held, torch.Tensor) for inner in nodes_of(held))]

  def part(td, number):
      inner = [node for node in nodes_of(td)[1:] if is_container(node)]
      return inner[number % len(inner)] if inner else td

  def stored(td):
      return any(node.is_memmap() or node.is_shared() or node.is_consolidated() for node in nodes_of(td) if is_container(node))

  def like(td, size=None, start=0):
      size, data = batch(td) if size is None else size, {}
      for key, value in sorted(td.items(), key=lambda item: item[0]):
          shape, start = [*size, *value.shape[td.ndim :]], start + 17
          labels = (arange(torch.Size(shape).numel()).reshape(shape) * 29 + start) % 241
          if isinstance(value, torch.Tensor):
              data[key] = (labels / 64 if value.is_floating_point() else labels % 7).to(value.dtype)
          elif is_container(value):
              data[key] = like(value, shape, start)
          else:
              data[key] = per_row(texts(labels)) if labels.numel() else NonTensorData("none", batch_size=shape)
      names = list(td.names) if any(td.names) and len(size) == td.ndim else None
      return TensorDict(data, size, device=td.device, names=names)
---
fixture: stepping
text: >-
  `step` makes one call on a container and on its twin, and compares. `handles` has each container so far, with a mark
  that is the same for those that may share memory. `copies` has each copy with its source.
needs: [cpu]
code: |
  import traceback

  handles = []
  copies = []

  class Refused(Exception):
      """The call raised an error, as it does on the twin, and changed nothing."""

  def mark_of(td):
      if not any(td is handle for handle, _ in handles):
          handles.append([td, len(handles)])
      return next(mark for handle, mark in handles if handle is td)

  def relate(*containers):
      marks = [mark_of(td) for td in containers]
      for pair in handles:
          pair[1] = marks[0] if pair[1] in marks else pair[1]

  def held_by_a_lock(td):
      own = {id(node) for node in nodes_of(td)}
      holders = [node for handle, _ in handles for node in nodes_of(handle) if id(node) not in own and node.is_locked]
      return any(id(held) in own for node in holders for held in parts_of(node))

  def has_objects(td):
      return any(isinstance(node, NonTensorData | NonTensorStack) for node in nodes_of(td))

  def shows_twice(td):
      """Whether some memory shows in two places other than through one and the same part."""
      nodes = {id(node): node for node in nodes_of(td) if isinstance(node, TensorDict)}.values()
      leaves = [held for node in nodes for held in parts_of(node) if isinstance(held, torch.Tensor)]
      is_expanded = any(size > 1 and not stride for leaf in leaves for size, stride in zip(leaf.shape, leaf.stride()))
      return is_expanded or len({leaf.data_ptr() for leaf in leaves}) < len(leaves)

  def members_differ(td):
      """Whether a key is a tensor in one member of a stack and not in another, so that it cannot be read."""
      def sorts(stack):
          return {(key, isinstance(member.get(key), torch.Tensor)) for member in members(stack) for key in member.keys(True)}
      def members(node):
          return [inner for held in node.tensordicts for inner in members(held)] if isinstance(node, LazyStackedTensorDict) else [node]
      return any(len(found) > len(dict(found)) for found in (sorts(node) for node in nodes_of(td) if type(node) is LazyStackedTensorDict))

  def shares_one_object(td):
      """Whether other processes see one object for all rows, so that the rows cannot come to differ."""
      shared = [node for node in nodes_of(td) if isinstance(node, TensorDict) and (node.is_memmap() or node.is_shared())]
      return any(isinstance(held, NonTensorData) and held.ndim for node in shared for held in parts_of(node))

  def broken_invariant(facts):
      for (path, fact), value in facts.items():
          size = facts.get((path[:-1], "batch size"))
          if size is not None and fact in ("shape", "batch size", "rows") and value[: len(size)] != size:
              return f"An entry does not start with the batch size\n{path} has {value} in {size}"
          if fact == "lock" and not value and facts.get((path[:-1], "lock")):
              return f"A locked tensordict holds one that is not\n{path}"
          if fact == "names" and len(value) != len(facts[path, "batch size"]):
              return f"The names do not fit the batch size\n{path} has {value}"

  def with_twins(operands, label):
      """The facts and the twins. A change through a handle can leave its holder with parts that do not fit."""
      try:
          before, made = snapshot({label: operands}), {}
          twins = {name: rebuilt(value, made) for name, value in operands.items()}
          facts = snapshot({label: twins})
      except Exception as error:
          raise NoTwin from error
      if broken_invariant(before) or any(facts.get(place, seen) != seen for place, seen in before.items() if place[1] in ("names", "device", "lock")):
          raise NoTwin
      assert_alike(before, facts)
      return before, twins

  def attempt(call, operands):
      try:
          return call(**operands), None
      except Exception as error:
          traceback.clear_frames(error.__traceback__)  # They may hold a locked view.
          return None, error

  def step(call, effect, exact=True, atomic=True, **operands):
      td, mutates = operands["td"], effect in ("writes", "changes")
      before, twins = with_twins(operands, "as before")
      ignored = ["lock", "order"] if any(map(stored, operands.values())) else []
      marks = [mark_of(value) for value in operands.values()]
      are_related = len(set(marks)) < len({id(value) for value in operands.values()})
      if mutates and any(map(has_objects, operands.values())) and (are_related or shows_twice(td)):
          raise NoTwin  # Views share their non-tensor data, which twins cannot be built to do.
      apart = [far for near, far in copies if mutates and mark_of(near) in marks and mark_of(far) not in marks][-2:]
      try:
          untouched = snapshot({"a copy or its source": apart})
      except Exception:
          apart, untouched = [], {}
      (result, error), (wanted, refusal) = attempt(call, operands), attempt(call, twins)
      if mutates:
          relate(*operands.values())
      if error and not refusal and not (isinstance(error, RuntimeError) and (held_by_a_lock(td) or effect == "writes" and shares_one_object(td))):
          raise error
      if refusal and not error and stored(td) and ("consolidate" in call.__code__.co_names or isinstance(refusal, AttributeError)):
          raise NoTwin  # The twin's lock forbids that its leaves move, or torch cannot pickle their dtype.
      assert error or not refusal, f"Only the twin raises {type(refusal).__name__}\n{refusal}"
      if error:
          if atomic:
              assert_alike(snapshot({"after the error": operands}), {(("after the error", *path[1:]), fact): seen for (path, fact), seen in before.items() if path})
          raise Refused from error
      assert_alike(snapshot({"a copy or its source": apart}), untouched)
      if mutates:
          try:
              expected = snapshot({"result": wanted is twins["td"] or wanted, **twins})
          except RuntimeError:
              if not members_differ(twins["td"]):
                  raise
              raise NoTwin from None
          found = snapshot({"result": result is td or result, **operands})
      else:
          assert_alike(snapshot({"as before": operands}), before)
          try:
              expected = snapshot({"result": wanted})
          except RuntimeError:  # A stack of members that differ in shape is read member by member.
              result, wanted = result.tensordicts, wanted.tensordicts
              expected = snapshot({"result": wanted})
          found = snapshot({"result": result})
      assert_alike(found, expected, ignored, exact)
      assert not (broken := broken_invariant(found)), broken
      result = result[-1] if isinstance(result, list | tuple) and result else result
      if not is_container(result):
          return None
      relate(result, *([] if effect == "copy" else operands.values()))
      copies.extend([(td, result), (result, td)] if effect == "copy" else [])
      return result

  def observed(td):
      return step(lambda td, printed=not stored(td): [views_of(td), printed and repr(td)], "reads", td=td)
