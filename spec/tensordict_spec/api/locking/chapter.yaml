name: locking
type: chapter
title: Locking
summary: A lock freezes which entries there are. It does not freeze their values.
see: [TensorDictBase.lock_, TensorDictBase.unlock_, in-place]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": zeros(2)}}, [2]).lock_()
clauses:
  refuses:
    text: Whatever would add, replace, move or remove an entry raises a `RuntimeError` that has the word "locked".
    check: |
      >>> calls = [
      ...     lambda: td.set(("arm", "speed"), ones(2)),
      ...     lambda: td.update({"pos": ones(2)}),
      ...     lambda: td.rename_key_(("arm", "angle"), ("arm", "bend")),
      ...     lambda: td.pop(("arm", "angle")),
      ...     lambda: td.get("arm").clear(),
      ... ]
      >>> for call in calls:
      ...     try:
      ...         _ = call()
      ...     except RuntimeError as error:
      ...         print("locked" in str(error), end=" ")
      True True True True True
      >>> plain(td)
      {'arm': {'angle': [0.0, 0.0]}, 'pos': [0.0, 0.0]}
  allows:
    text: Copying into entries still works, by key and by index.
    check: |
      >>> _ = td.set_("pos", ones(2)).update_({"arm": {"angle": ones(2)}})
      >>> td[0] = td[1].clone().zero_()
      >>> plain(td)
      {'arm': {'angle': [0.0, 1.0]}, 'pos': [0.0, 1.0]}
  copies:
    text: A clone is not locked.
    check: |
      >>> td.clone().is_locked, td.clone().get("arm").is_locked
      (False, False)
  upwards:
    text: Locking a nested tensordict does not lock its parent, which can still drop it.
    given: |
      td = TensorDict(arm=TensorDict(angle=0, lock=True))
    check: |
      >>> td.is_locked, td.pop("arm").is_locked
      (False, True)
  parent-gone:
    text: Once its locked parent has been freed, a nested tensordict can be unlocked.
    given: ""
    check: |
      >>> arm = TensorDict(arm={"angle": 0}, lock=True)["arm"]
      >>> arm.is_locked, arm.unlock_().is_locked
      (True, False)
  common-parent:
    text: Two locked tensordicts that share a nested one are unlocked together, through a parent of both.
    given: |
      shared = TensorDict(angle=0)
      left, right = (TensorDict(arm=shared, lock=True) for _ in range(2))
    check: |
      >>> _ = TensorDict(left=left, right=right).unlock_()
      >>> left.is_locked, right.is_locked, shared.is_locked
      (False, False, False)
  lazy-members:
    text: The lock of a lazy stack covers its members.
    kinds: [lazy]
    check: |
      >>> td[0].is_locked, td.unlock_()[0].is_locked
      (True, False)
  lazy-views:
    text: A view that has the members of a locked lazy stack does not keep the stack locked.
    kinds: [lazy]
    needs: [cpu]
    check: |
      >>> wide = td.unlock_().unsqueeze(1).clone().lock_()
      >>> views = wide.transpose(0, 1), wide.movedim(0, 1), wide.split(1), wide.chunk(2), wide.narrow(0, 0, 1)
      >>> views[0].is_locked, wide.unlock_().is_locked
      (True, False)
      >>> views = wide.share_memory_()[:1], wide.split(1)
      >>> views[0].is_shared(), wide.unlock_().is_locked
      (True, False)
raises:
  augmented:
    type: RuntimeError
    when: "`td[key] += value` runs on a locked tensordict. It ends by binding the key again."
    kinds: [dense]
    call: td["pos"] += 1
    control: td["pos"].add_(1)
  one-member:
    type: RuntimeError
    when: One member of a lazy stack is locked. The others are not written.
    profile: hardened
    kinds: [lazy]
    call: td.unlock_()[1].lock_(), td.set("speed", ones(2))
    control: td.unlock_().set("speed", ones(2))
    after: |
      >>> sorted(td[0].keys())
      ['arm', 'pos']
examples:
  typo:
    text: A lock turns a misspelled key into an error.
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(reward=0.0, lock=True)
      >>> state.set("rewrad", 1.0, inplace=True)
      Traceback (most recent call last):
      RuntimeError: Cannot modify locked TensorDict...
