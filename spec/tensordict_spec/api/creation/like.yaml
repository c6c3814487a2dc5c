family: torch-like
defaults: {fill: "", full: "no", extra: "", set: "yes", sample_call: "torch.zeros_like(td)", sample_light: "yes"}
members:
  - {op: zeros_like, with: filled with zeros, holds: bool((x == 0).all()), sample_light: "no"}
  - {op: ones_like, with: filled with ones, holds: bool((x == 1).all()), sample_call: "torch.ones_like(td)"}
  - {op: full_like, with: filled with one value, holds: bool((x == 7).all()), fill: ", 7", full: "yes", extra: "fill_value, ", sample_call: "torch.full_like(td, 3)"}
  - {op: empty_like, with: with unset values, set: "no", holds: "", sample_call: "torch.empty_like(td).zero_()"}
  - {op: rand_like, with: drawn uniformly from 0 to 1, holds: "bool(0 <= x.min() < 0.1 and 0.9 < x.max() < 1)", sample_call: "torch.rand_like(td).zero_()"}
  - {op: randn_like, with: drawn from the standard normal distribution, holds: bool(x.mean().abs() < 0.3 and 0.7 < x.std() < 1.3), sample_call: "torch.randn_like(td).zero_()"}
entries:
  - name: torch.$op
    type: function
    summary: Return a tensordict of the same shape, $with.
    signature: (input, ${extra}*, dtype=None, device=None, requires_grad=False)
    params:
      input: {type: TensorDictBase, text: The model.}
      fill_value: {if: $full, type: Number, text: The value of every element.}
      dtype: {type: torch.dtype | None, text: "The dtype of all leaves. By default, each keeps its own."}
      device: {type: DeviceType | None, text: "The device of the result. By default, the same."}
      requires_grad: {type: bool, text: Whether the new leaves require gradients.}
    returns: {type: TensorDictBase, text: The new tensordict.}
    see: [TensorDictBase.new_zeros]
    given: |
      td = make({"obs": full((2, 200), 3.0), "next": {"obs": full((2, 100), 3.0).double()}}, [2])
    clauses:
      same-shape:
        text: The result has the batch size of `input`, and each leaf its shape and dtype.
        check: |
          >>> result = torch.$op(td$fill)
          >>> batch(result), shapes(result) == shapes(td), dtypes(result) == dtypes(td)
          ([2], True, True)
      values:
        if: $set
        text: Each leaf is $with, and `input` is unchanged.
        check: |
          >>> [$holds for x in torch.$op(td$fill).values(True, True)], td.get("obs").unique()
          ([True, True], tensor([3.]))
      options:
        text: "`dtype`, `device` and `requires_grad` apply to every leaf."
        needs: [cpu]
        check: |
          >>> dtypes(torch.$op(td$fill, dtype=torch.float16))
          {'next': {'obs': torch.float16}, 'obs': torch.float16}
          >>> result = torch.$op(td$fill, device="meta", requires_grad=True)
          >>> result.device, {(x.device.type, x.requires_grad) for x in result.values(True, True)}
          (device(type='meta'), {('meta', True)})
      metadata:
        text: Names, device, lock and non-tensor data carry over.
        kinds: [dense, tensorclass]
        needs: [cpu]
        given: |
          td = make({"obs": zeros(2), "task": "lift"}, [2], names=["time"], device="cpu").lock_()
        check: |
          >>> result = torch.$op(td$fill)
          >>> result.names, result.device, result.is_locked, plain(result)["task"]
          (['time'], device(type='cpu'), True, 'lift')
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: torch.$op(td$fill))
          True
      new-leaves:
        text: The leaves are new, and by default require no gradient.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.$op(td$fill))["shares"], torch.$op(marked()$fill).get("step").requires_grad
          (False, False)
    samples:
      plain: {call: $sample_call, effect: copy, values: computed, light: $sample_light, needs: [eager]}
    examples:
      template:
        text: A tensordict in the image of another.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> torch.$op(TensorDict(action=torch.zeros(4, 2), batch_size=[4])$fill)
          TensorDict(batch_size=[4], fields={action: f32[2]})
