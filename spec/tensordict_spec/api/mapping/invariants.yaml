name: invariants
type: chapter
title: What no call breaks
summary: Whatever is done to a tensordict, it stays a tree whose entries fit its batch size.
description: |
  Indexed writes, the batch size and state dicts state the same promises on their own pages.
see: [keys, locking, in-place]
profile: hardened
needs: [free-keys]
clauses:
  linear:
    text: The time and memory that a method of this topic takes grow in step with the number of keys.
    untestable: A timed check would fail at random on a busy machine.
  expanded-target:
    text: A write that torch refuses for one entry, because it is expanded, leaves the others as they were.
    given: |
      td = dense({"own": zeros(3), "note": "old", "spread": zeros(1).expand(3)}, [3])
      source = dense({"own": ones(3), "note": "new", "spread": ones(3)}, [3])
    check: |
      >>> td.update_(source)
      Traceback (most recent call last):
      RuntimeError: ...
      >>> td.update_(source.exclude("note"))
      Traceback (most recent call last):
      RuntimeError: ...
      >>> td[1:] = source[1:]
      Traceback (most recent call last):
      RuntimeError: ...
      >>> td[1:] = source.exclude("note")[1:]
      Traceback (most recent call last):
      RuntimeError: ...
      >>> td.add_(1)
      Traceback (most recent call last):
      RuntimeError: ...
      >>> td.apply_(lambda leaf: leaf + 1)
      Traceback (most recent call last):
      RuntimeError: ...
      >>> plain(td)
      {'note': 'old', 'own': [0.0, 0.0, 0.0], 'spread': [0.0, 0.0, 0.0]}
laws:
  mutations:
    text: >-
      After each of any series of writes, removals, moves and locks, valid or not: the shape of
      every entry starts with the batch size of its tensordict; no tensordict holds itself; all
      that a locked tensordict holds is locked; a call that raised has changed nothing; a call on
      a locked tensordict has changed no key; and a move has lost no leaf.
    code: |
      keys = st.lists(st.sampled_from("abn"), min_size=1, max_size=3).map(tuple) | st.sampled_from(
          [("a",), ("n", "a"), ("n", "b"), ("n",), ("a.b",), ("n.a",), ()]
      )
      values = st.sampled_from([
          lambda td: rand(2),
          lambda td: rand(2, 3),
          lambda td: rand(2, 3),
          lambda td: rand(3),
          lambda td: "text",
          lambda td: {"a": rand(2, 3), "b": rand(2)},
          lambda td: TensorDict(a=rand(2, 3), batch_size=[2, 3]),
          lambda td: TensorDict(a=rand(3)),
          lambda td: td,
          lambda td: td.get("n", 0),
      ])
      CALLS = {
          "set": lambda td, k, v, k2, v2: td.set(k, v),
          "set inplace": lambda td, k, v, k2, v2: td.set(k, v, inplace=True),
          "set_": lambda td, k, v, k2, v2: td.set_(k, v),
          "set below": lambda td, k, v, k2, v2: td.get("n").set(k, v),
          "setdefault": lambda td, k, v, k2, v2: td.setdefault(k, v),
          "update": lambda td, k, v, k2, v2: td.update({k: v, k2: v2}),
          "update inplace": lambda td, k, v, k2, v2: td.update({k: v, k2: v2}, inplace=True),
          "update_": lambda td, k, v, k2, v2: td.update_({k: v, k2: v2}),
          "create_nested": lambda td, k, v, k2, v2: td.create_nested(k),
          "del_": lambda td, k, v, k2, v2: td.del_(k),
          "select": lambda td, k, v, k2, v2: td.select(k, k2, inplace=True),
          "exclude": lambda td, k, v, k2, v2: td.exclude(k, k2, inplace=True),
          "separates": lambda td, k, v, k2, v2: td.separates(k, k2),
          "move: rename": lambda td, k, v, k2, v2: td.rename_key_(k, k2, safe=True),
          "move: flatten": lambda td, k, v, k2, v2: td.flatten_keys(inplace=True),
          "move: unflatten": lambda td, k, v, k2, v2: td.unflatten_keys(inplace=True),
          "move: filter": lambda td, k, v, k2, v2: td.filter_empty_(),
          "lock": lambda td, k, v, k2, v2: td.lock_(),
          "lock below": lambda td, k, v, k2, v2: td.get("n").lock_(),
          "unlock": lambda td, k, v, k2, v2: td.unlock_(),
          "unlock below": lambda td, k, v, k2, v2: td.get("n").unlock_(),
      }

      def survey(node, path=()):
          """Check the invariants. Returns what is stored under each path."""
          assert len(path) < 60, "the tree has a cycle"
          found = {path: ("node", node.is_locked, batch(node))}
          for key, value in node.items():
              assert list(value.shape[: node.ndim]) == batch(node), (*path, key)
              if tensordict.is_leaf_nontensor(type(value)):
                  found[*path, key] = ("leaf", value.tolist())
              else:
                  assert value.is_locked or not node.is_locked, (*path, key)
                  found |= survey(value, (*path, key))
          return found

      def leaves(found):
          return {str(entry) for entry in found.values() if entry[0] == "leaf"}

      steps = st.tuples(st.sampled_from(sorted(CALLS)), keys, values, keys, values)

      @law(examples=15, program=st.lists(steps, min_size=8, max_size=12))
      def mutations(program):
          td = make({"a": rand(2), "n": dense({"a": rand(2, 3), "b": rand(2, 3)}, [2, 3])}, [2])
          before = survey(td)
          for name, key, value, other_key, other_value in program:
              if "below" in name and before.get(("n",), ("absent",))[0] != "node":
                  continue
              try:
                  CALLS[name](td, key, value(td), other_key, other_value(td))
              except (KeyError, ValueError, RuntimeError):
                  assert survey(td) == before, f"{name} raised, and changed the tensordict"
                  continue
              after = survey(td)
              assert not before[()][1] or after.keys() == before.keys(), f"{name} broke the lock"
              assert "move" not in name or leaves(after) == leaves(before), f"{name} lost a leaf"
              before = after
examples:
  refused:
    text: A refused update can be caught, and the work can go on.
    code: |
      >>> from tensordict import TensorDict
      >>> steps = TensorDict(reward=[0.0, 0.0], batch_size=[2])
      >>> try:
      ...     steps.update(reward=[1.0, 1.0], done=[True, False, False])
      ... except RuntimeError:
      ...     print(steps.to_dict())
      {'reward': tensor([0., 0.])}
