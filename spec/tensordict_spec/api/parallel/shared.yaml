name: TensorDictBase.share_memory_
summary: Move the tensors to shared memory, and lock the tensordict.
usage: >-
  Call it before you start worker processes on the same machine, so that all of them read and write one buffer.
  Workers must write in place, with `td[i] = ...`, [[TensorDictBase.set_]] or [[TensorDictBase.update_]]. The lock
  is there because a replaced tensor would no longer be shared. For data that is larger than memory, or that must
  outlast the program, use [[TensorDictBase.memmap_]].
signature: ()
returns: {type: Self, text: The tensordict itself.}
see: [TensorDictBase.is_shared, TensorDictBase.map]
kinds: [dense, lazy, tensorclass, typed]
given: |
  td = make({"obs": count(2), "next": {"reward": ones(2)}}, [2])
clauses:
  moves:
    text: The values stay, every tensor is in shared memory, and the tensordict and those in it are locked.
    needs: [cpu]
    check: |
      >>> td.share_memory_() is td, td.is_locked, td.get("next").is_locked, plain(td)["obs"]
      (True, True, True, [0.0, 1.0])
      >>> [leaf.is_shared() for leaf in td[0].values(True, True)]
      [True, True]
  other-process:
    text: What another process writes in place is seen here.
    needs: [fork, cpu]
    check: |
      >>> child = torch.multiprocessing.get_context("fork").Process(target=td.share_memory_().fill_, args=("next", 5))
      >>> child.start(); child.join()
      >>> plain(td)["next"]
      {'reward': [5.0, 5.0]}
  cuda:
    text: On a CUDA device it does nothing, and does not lock.
    needs: [cuda, cpu]
    given: ""
    check: |
      >>> dense({"obs": ones(2)}, [2], device="cuda").share_memory_().is_locked
      False
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.share_memory_())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  memmap:
    type: RuntimeError
    when: The tensordict is memory-mapped.
    needs: [cpu]
    given: |
      td = dense({"obs": ones(2)}, [2])
    call: td.memmap_("saved").share_memory_()
    control: td.memmap_("saved").to_tensordict().share_memory_()
samples:
  plain: {call: td.share_memory_(), effect: changes, needs: [eager]}
examples:
  counter:
    text: A buffer that workers can fill.
    needs: [cpu]
    code: |
      >>> from tensordict import TensorDict
      >>> buffer = TensorDict(reward=[0.0, 0.0], batch_size=[2]).share_memory_()
      >>> buffer[1] = {"reward": 4.0}
      >>> buffer["reward"], buffer["reward"].is_shared()
      (tensor([0., 4.]), True)
---
name: TensorDictBase.is_shared
summary: Tell whether other processes can be given the very same tensors.
signature: ()
returns: {type: bool, text: Whether the tensordict is shared.}
see: [TensorDictBase.share_memory_]
kinds: [dense, lazy, tensorclass, typed]
given: |
  td = make({"obs": count(2), "next": {"reward": ones(2)}}, [2])
clauses:
  marked:
    text: It is true after [[TensorDictBase.share_memory_]], for nested tensordicts too, until the tensordict is unlocked.
    needs: [cpu]
    check: |
      >>> td.is_shared(), td.share_memory_().is_shared(), td.get("next").is_shared()
      (False, True, True)
      >>> td.unlock_().is_shared(), td.lock_().is_shared(), td[0].get("obs").is_shared()
      (False, False, True)
  not-by-leaves:
    text: Holding shared tensors is not enough.
    needs: [cpu]
    given: ""
    check: |
      >>> dense({"obs": ones(2).share_memory_()}, [2]).lock_().is_shared()
      False
  views:
    text: A view of a shared tensordict is shared and locked. A copy is neither.
    needs: [views, cpu]
    check: |
      >>> _ = td.share_memory_()
      >>> [(view.is_shared(), view.is_locked) for view in (td[0], td[:1], td.unbind(0)[1], td.unsqueeze(0))]
      [(True, True), (True, True), (True, True), (True, True)]
      >>> [(copy.is_shared(), copy.is_locked) for copy in (td.clone(), td[[0]])]
      [(False, False), (False, False)]
  cuda:
    text: It is always true on a CUDA device.
    needs: [cuda, cpu]
    given: ""
    check: |
      >>> dense({"obs": ones(2)}, [2], device="cuda").is_shared()
      True
samples:
  plain: {call: td.is_shared(), effect: reads, values: described, light: yes, needs: [eager]}
examples:
  before-and-after:
    text: A copy leaves shared memory.
    needs: [cpu]
    code: |
      >>> from tensordict import TensorDict
      >>> weights = TensorDict(bias=[0.5]).share_memory_()
      >>> weights.is_shared(), weights.clone().is_shared()
      (True, False)
