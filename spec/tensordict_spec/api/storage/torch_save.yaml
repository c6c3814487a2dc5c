name: torch-save
type: chapter
title: Checkpoints of torch.save
summary: "`torch.save` takes tensordicts, and `torch.load` reads them without running code."
see: [TensorDictBase.save]
needs: [holds-objects]
uses: [saved-files]
given: |
  td = dense({"obs": count(2), "next": {"done": ones(2)}, "task": "push"}, [2], names=["time"])
clauses:
  weights-only:
    text: A `TensorDict` loads with `weights_only=True`, with its names, its lock and its plain non-tensor data.
    check: |
      >>> torch.save({"data": td.lock_()}, "checkpoint.pt")
      >>> back = torch.load("checkpoint.pt", weights_only=True)["data"]
      >>> assert_same(back, td)
      >>> back.names, back.is_locked, back["next"].is_locked
      (['time'], True, True)
  stacks:
    text: So do lazy stacks and stacks of objects.
    check: |
      >>> stack = tensordict.lazy_stack([td.clone().set("task", tensordict.NonTensorStack("a", "b")), td], 1)
      >>> torch.save(stack, "checkpoint.pt")
      >>> back = torch.load("checkpoint.pt", weights_only=True)
      >>> back.stack_dim, plain(back[:, 0])["task"], back["obs"].tolist()
      (1, ['a', 'b'], [[0.0, 0.0], [1.0, 1.0]])
  mapped:
    text: For a leaf that has a file, the checkpoint holds only the name of that file.
    check: |
      >>> mapped = td.memmap("saved")
      >>> torch.save(mapped, "checkpoint.pt")
      >>> _ = mapped.fill_("obs", 3)
      >>> plain(torch.load("checkpoint.pt", weights_only=False))["obs"]
      [3.0, 3.0]
