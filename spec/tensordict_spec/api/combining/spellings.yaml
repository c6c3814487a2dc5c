# The other ways to call `stack` and `cat`, whose entries hold the rules in full.
family: joining-spellings
members:
  - {op: stack, does: Stack tensordicts along a new batch dimension., size: "[2, 2, 3]", whole: "2, 2, 3", length: "[2, 2]",
     names: "['env', None, 'time']", sample_call: "TensorDict.stack(listed(td, other), 0)", sample_call2: "TensorDict.stack(listed(td, other), -1)", sample_leaf: "torch.stack([x, y], 2)", sample_call3: "torch.stack(listed(td, other), 0)", sample_call4: "torch.stack(listed(td, other), -1)", sample_leaf2: "torch.stack([x, y], 2)", sample_call5: "torch.stack([td], 1)", sample_if: "yes", sample_call6: "torch.stack([other[:, 1], other[:, 0]], last, out=td)", sample_if2: "no"}
  - {op: cat, does: Concatenate tensordicts along a batch dimension., size: "[2, 6]", whole: "4, 3", length: "[4]",
     names: "['env', 'time']", sample_call: "TensorDict.cat(listed(td, other), first)", sample_call2: "TensorDict.cat(listed(td, other), last)", sample_leaf: "torch.cat([x, y], 1)", sample_call3: "torch.cat(listed(td, other), first)", sample_call4: "torch.cat(listed(td, other), last)", sample_leaf2: "torch.cat([x, y], 1)", sample_call5: "torch.cat([td], last)", sample_if: "no", sample_call6: "torch.cat([other[:, 1:], other[:, :1]], last, out=td)", sample_if2: "yes"}
entries:
  - name: TensorDictBase.$op
    summary: $does
    signature: (input, dim=0, *, out=None)
    params: &params
      input: {type: "Sequence[TensorDictBase]", text: The tensordicts to join.}
      dim: {type: int, text: The batch dimension of the result along which they lie.}
      out: {type: TensorDictBase | None, text: A tensordict that receives the result.}
    returns: &returns {type: TensorDictBase, text: "What [[$op]] returns."}
    see: [$op]
    given: &given |
      first, second = (make({"obs": count(2, 3) + start}, [2, 3]) for start in (0, 10))
      out = dense({"obs": zeros($whole)}, [$whole])
    clauses:
      same:
        text: This class method is [[$op]].
        check: |
          >>> result = TensorDict.$op([first, second], 1)
          >>> batch(result)
          $size
          >>> assert_same(result, {"obs": torch.$op([count(2, 3), count(2, 3) + 10], 1)})
      out:
        text: With `out`, the values go into it.
        check: |
          >>> TensorDict.$op([first, second], out=out) is out
          True
          >>> assert_same(out, {"obs": torch.$op([count(2, 3), count(2, 3) + 10])})
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: TensorDict.$op([td, td], 1))
          True
      aftermath:
        text: "`TensorDict` inputs give a result with their names and device, and with new leaves. The result has no lock. They are themselves unchanged."
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: TensorDict.$op([td, td], 1))
          {'names': $names, 'device': 'cpu', 'locked': False, 'shares': False}
      locked-out:
        text: A locked `out` receives the result, and stays locked.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> td, out = marked(), marked(($whole), locked=False).rename(None).zero_().lock_()
          >>> result = TensorDict.$op([td, td], out=out)
          >>> result is out, out.is_locked, bool(out["step"].any())
          (True, True, True)
    samples:
      first: {call: $sample_call, effect: view, light: yes, leaf: "torch.$op([x, y])"}
      last: {call: $sample_call2, effect: view, light: yes, leaf: $sample_leaf}
    examples:
      pair:
        text: Two batches of rewards in one.
        code: |
          >>> from tensordict import TensorDict
          >>> rewards = TensorDict(reward=[1.0, 0.0], batch_size=[2])
          >>> list(TensorDict.$op([rewards, rewards]).batch_size)
          $length
  - name: torch.$op
    type: function
    summary: $does
    signature: (input, dim=0, *, out=None)
    params: *params
    returns: *returns
    see: [$op]
    given: *given
    clauses:
      same:
        text: On tensordicts, `torch.$op` is [[$op]].
        check: |
          >>> result = torch.$op([first, second], dim=1)
          >>> batch(result)
          $size
          >>> assert_same(result, {"obs": torch.$op([count(2, 3), count(2, 3) + 10], 1)})
      out:
        text: With `out`, the values go into it.
        check: |
          >>> torch.$op([first, second], out=out) is out
          True
          >>> assert_same(out, {"obs": torch.$op([count(2, 3), count(2, 3) + 10])})
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: torch.$op([td, td], 1))
          True
      aftermath:
        text: "`TensorDict` inputs give a result with their names and device, and with new leaves. The result has no lock. They are themselves unchanged."
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.$op([td, td], 1))
          {'names': $names, 'device': 'cpu', 'locked': False, 'shares': False}
      locked-out:
        text: A locked `out` receives the result, and stays locked.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> td, out = marked(), marked(($whole), locked=False).rename(None).zero_().lock_()
          >>> result = torch.$op([td, td], out=out)
          >>> result is out, out.is_locked, bool(out["step"].any())
          (True, True, True)
    samples:
      first: {call: $sample_call3, effect: view, leaf: "torch.$op([x, y])"}
      last: {call: $sample_call4, effect: view, leaf: $sample_leaf2}
      single: {call: $sample_call5, effect: view}
      rows:
        if: $sample_if
        call: "torch.stack([td[2], other[0], td[0]])"
        effect: view
        leaf: "torch.stack([x[2], y[0], x[0]])"
      out-last: {call: $sample_call6, effect: writes, needs: [eager]}
      empty-part:
        if: $sample_if2
        call: "torch.cat([td[:0], other, td[1:]], first)"
        effect: view
        leaf: "torch.cat([x[:0], y, x[1:]])"
    examples:
      pair:
        text: Two batches of rewards in one.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> rewards = TensorDict(reward=[1.0, 0.0], batch_size=[2])
          >>> list(torch.$op([rewards, rewards]).batch_size)
          $length
guides:
  torch.stack:
    usage: >-
      This is the usual way to write [[stack]], whose page has the details. It adds a batch dimension and copies the
      data. For inputs whose shapes or keys differ, use [[lazy_stack]].
    examples:
      steps-in-time:
        text: "`dim` says where the new batch dimension goes. Here three steps of two environments become two episodes."
        draw: {batch: ["steps[0]", episodes]}
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> steps = [TensorDict(obs=torch.zeros(2, 4), time=[t, t], batch_size=[2]) for t in range(3)]
          >>> episodes = torch.stack(steps, dim=1)
          >>> episodes["obs"].shape, episodes[0]["time"]
          (torch.Size([2, 3, 4]), tensor([0, 1, 2]))
  torch.cat:
    usage: >-
      This is the usual way to write [[cat]], whose page has the details. It lengthens a batch dimension that exists,
      where `torch.stack` adds one.
    examples:
      longer-episodes:
        text: "`dim` is the batch dimension that grows. Here two episodes each gain a step."
        draw: {batch: [past, longer]}
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> past = TensorDict(reward=[[0, 1], [5, 6]], batch_size=[2, 2])
          >>> latest = TensorDict(reward=[[2], [7]], batch_size=[2, 1])
          >>> longer = torch.cat([past, latest], dim=1)
          >>> longer["reward"].tolist()
          [[0, 1, 2], [5, 6, 7]]
