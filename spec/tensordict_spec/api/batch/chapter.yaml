name: batch-size
type: chapter
title: Batch size, names and device
summary: The leading dimensions that all entries share, their names, and the optional device.
description: >-
  A tensordict splits the shape of each leaf in two. The batch dimensions come first and are common
  to all entries; indexing and shape operations act on them. The feature dimensions follow and may
  differ from leaf to leaf.
see: [TensorDictBase.batch_size, TensorDictBase.names, TensorDictBase.device]
given: |
  td = make({"obs": zeros(2, 3, 4), "next": {"reward": zeros(2, 3)}}, [2, 3])
clauses:
  leading:
    text: The shape of every leaf starts with the batch size. The rest of its shape is free.
    check: |
      >>> _ = td.set("obs", zeros(2, 3, 7, 7))
      >>> batch(td), shapes(td)
      ([2, 3], {'next': {'reward': [2, 3]}, 'obs': [2, 3, 7, 7]})
  not-inferred:
    text: A tensordict that is given no batch size has no batch dimensions, whatever its leaves share.
    given: ""
    check: |
      >>> batch(TensorDict(obs=zeros(2, 3), reward=zeros(2, 3)))
      []
  nested-inherits:
    text: A nested dict becomes a tensordict with the batch size of its parent.
    check: |
      >>> batch(td.get("next"))
      [2, 3]
  nested-longer:
    text: A nested tensordict may have more batch dimensions than its parent.
    given: |
      td = make({"agents": dense({"pos": zeros(2, 5, 3)}, [2, 5])}, [2])
    check: |
      >>> batch(td), batch(td.get("agents"))
      ([2], [2, 5])
  nested-shorter:
    text: A tensordict with fewer batch dimensions than its parent is stored with the parent's batch size.
    check: |
      >>> _ = td.set("next", dense({"reward": ones(2, 3)}, []))
      >>> batch(td.get("next"))
      [2, 3]
  names-reach-entries:
    text: A nested tensordict has its parent's names for the dimensions that they share.
    given: |
      td = make({"agents": dense({"pos": zeros(2, 5)}, [2, 5])}, [2], names=["env"])
    check: |
      >>> td.get("agents").names
      ['env', None]
  names-follow-dims:
    text: A name stays with its dimension through indexing and shape operations.
    needs: [moves-dims]
    given: |
      td = make({"obs": zeros(2, 3, 4)}, [2, 3], names=["env", "time"])
    check: |
      >>> td[0].names, td[:, 0].names, td.permute(1, 0).names, td.unsqueeze(1).names
      (['time'], ['env'], ['time', 'env'], ['env', None, 'time'])
  device-moves:
    text: A tensordict that has a device moves there whatever is written to it.
    needs: [cpu]
    given: |
      td = dense({"obs": zeros(2)}, [2], device="meta")
    check: |
      >>> _ = td.set(("next", "obs"), ones(2))
      >>> td.get("obs").device, td.get("next").device, td.get(("next", "obs")).device
      (device(type='meta'), device(type='meta'), device(type='meta'))
  no-device:
    text: A tensordict without a device leaves each tensor where it is.
    needs: [cpu]
    given: |
      td = dense({"obs": zeros(2), "plan": zeros(2, device="meta")}, [2])
    check: |
      >>> td.device, td.get("obs").device, td.get("plan").device
      (None, device(type='cpu'), device(type='meta'))
  deep:
    text: A tensordict nested 100 levels deep can be resized, named, mapped, copied, checkpointed, pickled, printed and compared.
    profile: hardened
    given: |
      import copy, pickle
      path = ("level",) * 100
      td = dense({path: ones(2, 3)}, [])
    check: |
      >>> td.auto_batch_size_().names = ["env", "time"]
      >>> twin = pickle.loads(pickle.dumps(copy.deepcopy(td.apply(torch.zeros_like)).lock_()))
      >>> tensordict.assert_close(twin.load_state_dict(td.state_dict()), td), twin.get(path[1:]).names
      (True, ['env', 'time'])
      >>> with tensordict.set_printoptions(compact=False):
      ...     print(repr(td).count("level"))
      100
      >>> tensordict.parse_tensor_dict_string(repr(td)).get(path).shape, td._repr_html_().count("level")
      (torch.Size([2, 3]), 100)
raises:
  mismatch:
    type: RuntimeError
    when: The shape of a new leaf does not start with the batch size.
    call: td.set("obs", zeros(2, 4))
    control: td.set("obs", zeros(2, 3))
examples:
  rollout:
    text: Eight environments, ten steps each.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(obs=torch.zeros(8, 10, 4), batch_size=[8, 10], names=["env", "time"])
      >>> last = rollout[:, -1]
      >>> last.batch_size, last.names, last["obs"].shape
      (torch.Size([8]), ['env'], torch.Size([8, 4]))
