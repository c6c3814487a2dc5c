name: TensorDictBase.lock_
summary: Freeze the set of entries at every depth, and return the tensordict.
usage: >-
  Lock a tensordict when other code relies on its keys and tensors staying the same, or to turn a misspelt key
  into an error. A lock does not make it read-only: [[TensorDictBase.set_]], [[TensorDictBase.update_]] and writes
  to rows still work. Memory-mapping and sharing memory lock a tensordict for you. [[TensorDictBase.unlock_]]
  lifts the lock, and [[TensorDictBase.copy]] gives an unlocked tensordict of the same tensors.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [locking, TensorDictBase.unlock_, TensorDictBase.is_locked]
given: |
  td = make({"arm": {"hand": {"grip": zeros(2)}}}, [2])
clauses:
  locks:
    text: The tensordict and all those nested in it are locked.
    check: |
      >>> td.lock_() is td, td.is_locked, td.get(("arm", "hand")).is_locked
      (True, True, True)
  not-counted:
    text: One `unlock_` undoes any number of calls.
    check: |
      >>> td.lock_().lock_().unlock_().is_locked
      False
  block:
    text: In a `with` statement, the lock lasts for the block, even if the block raises.
    check: |
      >>> with td.lock_():
      ...     td.set(("arm", "speed"), ones(2))
      Traceback (most recent call last):
      RuntimeError: ...
      >>> td.is_locked, td.get("arm").is_locked
      (False, False)
  block-already:
    text: A tensordict that was locked before the block stays locked.
    check: |
      >>> with td.lock_().lock_():
      ...     pass
      >>> td.is_locked
      True
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.lock_(), locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  plain: {call: td.lock_(), effect: changes, block: yes}
examples:
  catch-a-typo:
    text: Values can still change in place, but a new key is refused.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> state = TensorDict(score=[1, 2], batch_size=[2]).lock_()
      >>> state[0] = {"score": 9}
      >>> state["score"]
      tensor([9, 2])
      >>> state["scroe"] = torch.tensor([3, 4])
      Traceback (most recent call last):
      RuntimeError: Cannot modify locked TensorDict: no entry can be added, ...
  guard:
    text: Let a callback change values, but not keys.
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(score=1)
      >>> with state.lock_():
      ...     state.set_("score", 5).is_locked
      True
      >>> state["score"], state.is_locked
      (tensor(5), False)
---
name: TensorDictBase.unlock_
summary: Lift the lock at every depth, and return the tensordict.
usage: >-
  Use it to add, remove or replace entries after [[TensorDictBase.lock_]]. Prefer the `with` form, which locks
  again for you. If the lock came from sharing memory or memory-mapping, a tensor that you store now is not shared
  or saved. To add entries for your own use only, work on a [[TensorDictBase.copy]].
signature: ()
returns: {type: Self, text: This tensordict.}
see: [locking, TensorDictBase.lock_]
given: |
  td = make({"arm": {"hand": {"grip": zeros(2)}}}, [2]).lock_()
clauses:
  unlocks:
    text: The tensordict and all those nested in it take new entries again.
    check: |
      >>> td.unlock_() is td, td.is_locked
      (True, False)
      >>> sorted(td.get(("arm", "hand")).set("force", ones(2)).keys())
      ['force', 'grip']
  block:
    text: In a `with` statement, the lock returns after the block, and covers what was added.
    check: |
      >>> with td.unlock_():
      ...     _ = td.set(("arm", "tool", "wear"), ones(2))
      >>> td.is_locked, td.get(("arm", "tool")).is_locked
      (True, True)
  block-raises:
    text: It also returns if the block raises.
    check: |
      >>> with td.unlock_():
      ...     1 / 0
      Traceback (most recent call last):
      ZeroDivisionError: ...
      >>> td.is_locked
      True
  block-already:
    text: A tensordict that was not locked before the block stays unlocked.
    check: |
      >>> with td.unlock_().unlock_():
      ...     pass
      >>> td.is_locked
      False
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.unlock_())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  locked-parent:
    type: RuntimeError
    when: A locked tensordict holds this one. It stays locked.
    call: td.get("arm").unlock_()
    control: td.unlock_().get("arm").unlock_()
    after: |
      >>> td.get("arm").is_locked
      True
  shared-child:
    type: RuntimeError
    when: Another locked tensordict holds one that is nested in this one. All stay locked.
    given: |
      shared = TensorDict(grip=0)
      td, other = TensorDict(hand=shared, lock=True), TensorDict(hand=shared)
    call: other.lock_(), td.unlock_()
    control: td.unlock_()
    after: |
      >>> td.is_locked, shared.is_locked
      (True, True)
samples:
  plain: {call: td.unlock_(), effect: changes, block: yes}
  after-lock: {call: td.lock_().unlock_(), effect: changes}
examples:
  add-entry:
    text: Add one entry to a locked tensordict.
    code: |
      >>> from tensordict import TensorDict
      >>> params = TensorDict(weight=0.5, lock=True)
      >>> with params.unlock_():
      ...     params["bias"] = 0.0
      >>> list(params.keys()), params.is_locked
      (['weight', 'bias'], True)
---
name: TensorDictBase.is_locked
type: property
summary: Whether the set of entries is frozen.
returns: {type: bool, text: The state of the lock.}
see: [locking]
given: |
  td = make({"arm": {"angle": zeros(2)}}, [2])
clauses:
  reads:
    text: It is false for a new tensordict, and follows `lock_` and `unlock_`.
    check: |
      >>> td.is_locked, td.lock_().is_locked, td.unlock_().is_locked
      (False, True, False)
  assigns:
    text: Assigning to it locks or unlocks at every depth.
    check: |
      >>> td.is_locked = True
      >>> td.get("arm").is_locked
      True
      >>> td.is_locked = False
      >>> td.get("arm").is_locked
      False
examples:
  either:
    text: Write in the way that the lock allows.
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(score=1, lock=True)
      >>> state.set("score", 2, inplace=state.is_locked)["score"]
      tensor(2)
