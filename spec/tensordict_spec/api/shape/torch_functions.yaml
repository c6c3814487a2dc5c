# `p1` to `p3` are the parameters after `input`. `args` and `keywords` are the same call, spelled in two ways.
family: shape-twins
defaults: {shape: "[2, 3]", p1: "", p2: "", p3: "", args: "", keywords: "", late_keywords: "", returns: TensorDictBase, piece: "", like_torch: "yes", like_method: "no", default_dim: "no", scalar: "no", sample_call: "torch.atleast_1d(td)"}
members:
  - {op: atleast_1d, signature: (input), shape: "[]", like_torch: "no", scalar: "yes", example: "", result: "[[0, 1], [2, 3]]"}
  - {op: atleast_2d, signature: (input), shape: "[3]", example: "", result: "[[0, 1], [2, 3]]", sample_call: "torch.atleast_2d(td)"}
  - {op: atleast_3d, signature: (input), shape: "[3]", like_torch: "no", like_method: "yes", example: "", result: "[[[0, 1], [2, 3]]]", sample_call: "torch.atleast_3d(td)"}
  - {op: broadcast_to, signature: "(input, size)", p1: size, args: "(2, 2, 3)", late_keywords: "size=(2, 2, 3)", example: ", (1, 2, 2)", result: "[[[0, 1], [2, 3]]]", sample_call: "torch.broadcast_to(td, (2, 3, 2))"}
  - {op: chunk, signature: "(input, chunks, dim=0)", p1: chunks, p2: dim, args: "2, 1", keywords: "chunks=2, dim=1", returns: "tuple[TensorDictBase, ...]", piece: "[-1]", example: ", 2", result: "[[2, 3]]", sample_call: "torch.chunk(td, 2, first)"}
  - {op: flatten, signature: "(input, start_dim=0, end_dim=-1)", p1: start_dim, p2: end_dim, shape: "[2, 3, 2, 2]", args: "1, 2", keywords: "start_dim=1, end_dim=2", example: "", result: "[0, 1, 2, 3]", sample_call: "torch.flatten(td)"}
  - {op: flip, signature: "(input, dims)", p1: dims, args: "(1,)", keywords: "dims=(1,)", example: ", (0, 1)", result: "[[3, 2], [1, 0]]", sample_call: "torch.flip(td, (last, first))"}
  - {op: fliplr, signature: (input), example: "", result: "[[1, 0], [3, 2]]", sample_call: "torch.fliplr(td)"}
  - {op: flipud, signature: (input), example: "", result: "[[2, 3], [0, 1]]", sample_call: "torch.flipud(td)"}
  - {op: masked_select, signature: "(input, mask)", p1: mask, args: "count(2, 3) > 1", keywords: "mask=count(2, 3) > 1", example: ', board["piece"] > 1', result: "[2, 3]", sample_call: "torch.masked_select(td, mask)"}
  - {op: moveaxis, signature: "(input, source, destination)", p1: source, p2: destination, shape: "[2, 3, 4]", args: "0, 2", keywords: "source=0, destination=2", example: ", 0, 1", result: "[[0, 2], [1, 3]]", sample_call: "torch.moveaxis(td, first, last)"}
  - {op: movedim, signature: "(input, source, destination)", p1: source, p2: destination, shape: "[2, 3, 4]", args: "0, 2", keywords: "source=0, destination=2", example: ", 0, 1", result: "[[0, 2], [1, 3]]", sample_call: "torch.movedim(td, first, last)"}
  - {op: narrow, signature: "(input, dim, start, length)", p1: dim, p2: start, p3: length, args: "1, 2, 1", keywords: "dim=1, start=2, length=1", example: ", 1, 0, 1", result: "[[0], [2]]", sample_call: "torch.narrow(td, first, 1, 2)"}
  - {op: permute, signature: "(input, dims)", p1: dims, shape: "[2, 3, 4]", args: "(2, 0, 1)", keywords: "dims=(2, 0, 1)", example: ", (1, 0)", result: "[[0, 2], [1, 3]]", sample_call: "torch.permute(td, (last, first))"}
  - {op: repeat_interleave, signature: "(input, repeats, dim=None, *, output_size=None)", p1: repeats, p2: dim, p3: output_size, args: "2, 1", keywords: "repeats=2, dim=1, output_size=6", example: ", 2, 1", result: "[[0, 0, 1, 1], [2, 2, 3, 3]]", sample_call: "torch.repeat_interleave(td, 2, first)"}
  - {op: reshape, signature: "(input, shape)", p1: shape, args: "(3, 2)", keywords: "shape=(3, 2)", example: ", (1, 4)", result: "[[0, 1, 2, 3]]", sample_call: "torch.reshape(td, (2, 3))"}
  - {op: roll, signature: "(input, shifts, dims=None)", p1: shifts, p2: dims, args: "1, 1", keywords: "shifts=1, dims=1", example: ", 1", result: "[[3, 0], [1, 2]]", sample_call: "torch.roll(td, 2, first)"}
  - {op: rot90, signature: "(input, k=1, dims=(0, 1))", p1: k, p2: dims, shape: "[2, 3, 2]", args: "3, (1, 2)", keywords: "k=3, dims=(1, 2)", example: "", result: "[[1, 3], [0, 2]]", sample_call: "torch.rot90(td)"}
  - {op: split, signature: "(input, split_size_or_sections, dim=0)", p1: split_size_or_sections, p2: dim, args: "2, 1", keywords: "split_size_or_sections=2, dim=1", returns: "tuple[TensorDictBase, ...]", piece: "[-1]", example: ", 1", result: "[[2, 3]]", sample_call: "torch.split(td, 2, first)"}
  - {op: squeeze, signature: "(input, dim=None)", p1: dim, shape: "[2, 1, 1]", args: "1", keywords: dim=1, example: "[:1]", result: "[0, 1]", sample_call: "torch.squeeze(td, last)"}
  - {op: swapaxes, signature: "(input, axis0, axis1)", p1: axis0, p2: axis1, shape: "[2, 3, 4]", args: "0, 2", keywords: "axis0=0, axis1=2", example: ", 0, 1", result: "[[0, 2], [1, 3]]", sample_call: "torch.swapaxes(td, first, last)"}
  - {op: swapdims, signature: "(input, dim0, dim1)", p1: dim0, p2: dim1, shape: "[2, 3, 4]", args: "0, 2", keywords: "dim0=0, dim1=2", example: ", 0, 1", result: "[[0, 2], [1, 3]]", sample_call: "torch.swapdims(td, first, last)"}
  - {op: tensor_split, signature: "(input, indices_or_sections, dim=0)", p1: indices_or_sections, p2: dim, args: "2, 1", keywords: "sections=2, dim=1", returns: "tuple[TensorDictBase, ...]", piece: "[-1]", example: ", [1]", result: "[[2, 3]]", sample_call: "torch.tensor_split(td, 2, first)"}
  - {op: tile, signature: "(input, dims)", p1: dims, args: "(2,)", keywords: "dims=(2,)", example: ", (2,)", result: "[[0, 1, 0, 1], [2, 3, 2, 3]]", sample_call: "torch.tile(td, (2, 3))"}
  - {op: transpose, signature: "(input, dim0, dim1)", p1: dim0, p2: dim1, shape: "[2, 3, 4]", args: "0, 2", keywords: "dim0=0, dim1=2", example: ", 0, 1", result: "[[0, 2], [1, 3]]", sample_call: "torch.transpose(td, first, last)"}
  - {op: unbind, signature: "(input, dim=0)", p1: dim, args: "1", keywords: dim=1, returns: "tuple[TensorDictBase, ...]", piece: "[-1]", example: ", 1", result: "[1, 3]", default_dim: "yes", sample_call: "torch.unbind(td, last)"}
  - {op: unflatten, signature: "(input, dim, sizes)", p1: dim, p2: sizes, args: "1, (3, 1)", late_keywords: "dim=1, sizes=(3, 1)", example: ", 0, (1, 2)", result: "[[[0, 1], [2, 3]]]", sample_call: "torch.unflatten(td, last, (2, 1))"}
  - {op: unsqueeze, signature: "(input, dim)", p1: dim, args: "1", keywords: dim=1, example: ", -1", result: "[[[0], [1]], [[2], [3]]]", sample_call: "torch.unsqueeze(td, 1)"}
entries:
  - name: torch.$op
    type: function
    summary: Call `$op` on the batch dimensions of a tensordict.
    signature: $signature
    params:
      input: {type: TensorDictBase, text: The tensordict.}
      $p1: {if: $p1, type: "as in torch", text: "It has the meaning that it has for a tensor, within the batch dimensions."}
      $p2: {if: $p2, type: "as in torch", text: "It has the meaning that it has for a tensor, within the batch dimensions."}
      $p3: {if: $p3, type: "as in torch", text: "It has the meaning that it has for a tensor, within the batch dimensions."}
    returns: {type: $returns, text: "The result of [[TensorDictBase.$op]]."}
    see: [TensorDictBase.$op, reshaping]
    needs: [moves-dims]
    uses: [batch-oracle]
    clauses:
      like-torch:
        if: $like_torch
        text: The result is that of the method, so the elements move as those of a tensor do.
        check: |
          >>> assert_like_torch($shape, lambda x: torch.$op(x, $args))
      scalar:
        if: $scalar
        text: The result is that of the method, so a tensordict without batch dimensions gets one.
        needs: [scalar-batch, moves-dims]
        check: |
          >>> assert_like_torch($shape, lambda x: torch.$op(x))
      like-method:
        if: $like_method
        text: The result is that of the method, which puts new dimensions in front, unlike torch for a tensor.
        check: |
          >>> assert_moved(torch.$op(sample($shape)), $shape, lambda x: x[None, None])
      keywords:
        if: $keywords
        text: The arguments after `input` may be passed under torch's keywords.
        check: |
          >>> assert_like_torch($shape, lambda x: torch.$op(x, $keywords))
      torch-keywords:
        if: $late_keywords
        text: The arguments after `input` may be passed under torch's keywords.
        profile: hardened
        check: |
          >>> assert_like_torch($shape, lambda x: torch.$op(x, $late_keywords))
      default-dim:
        if: $default_dim
        text: Without `dim` it takes the first batch dimension.
        check: |
          >>> assert_like_torch($shape, torch.$op)
      aftermath:
        text: Names, device, lock and shared memory are as in the result of the method, and `input` is unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.$op(td, $args), shape=$shape) == aftermath(lambda td: td.$op($args), shape=$shape)
          True
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: torch.$op(td, $args), shape=$shape)
          True
    samples:
      plain: {call: $sample_call, effect: view, light: yes, needs: [eager]}
    examples:
      board:
        text: On a board of four squares.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> board = TensorDict(piece=[[0, 1], [2, 3]], batch_size=[2, 2])
          >>> torch.$op(board$example)$piece["piece"].tolist()
          $result
---
name: torch.gather
type: function
summary: Call `gather` on the batch dimensions of a tensordict.
signature: (input, dim, index, *, sparse_grad=False, out=None)
params:
  input: {type: TensorDictBase, text: The tensordict.}
  dim: {type: int, text: The batch dimension.}
  index: {type: Tensor, text: Positions along `dim`.}
  sparse_grad: {type: bool, text: It must be `False`.}
  out: {type: TensorDictBase | None, text: A tensordict to write into.}
returns: {type: TensorDictBase, text: "The result of [[TensorDictBase.gather]]."}
see: [TensorDictBase.gather, reshaping]
uses: [batch-oracle]
clauses:
  like-torch:
    text: The result is that of the method, so the elements move as those of a tensor do.
    check: |
      >>> assert_like_torch([2, 3], lambda x: torch.gather(x, 1, tensor([[2, 0], [1, 1]])))
  out:
    text: The values go into `out`, which is returned.
    kinds: [dense]
    check: |
      >>> out = sample([1])
      >>> torch.gather(sample([3]), 0, tensor([2]), out=out) is out, out.get("id")
      (True, tensor([2]))
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: torch.gather(td, 1, tensor([[2], [0]])))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: torch.gather(td, 1, tensor([[2, 0], [1, 1]])))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked().zero_().lock_()
      >>> result = torch.gather(td, 1, ones(2, 3).long(), out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
raises:
  sparse-grad:
    type: NotImplementedError
    when: "`sparse_grad` is true."
    call: torch.gather(sample([2]), 0, tensor([1]), sparse_grad=True)
    control: torch.gather(sample([2]), 0, tensor([1]), sparse_grad=False)
samples:
  last: {call: "torch.gather(td, last, tensor([[1], [0], [1]]))", effect: copy}
examples:
  sorted:
    text: Order records by one of their fields.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> runners = TensorDict(bib=[17, 4, 9], seconds=[61, 58, 60], batch_size=[3])
      >>> torch.gather(runners, 0, runners["seconds"].argsort())["bib"]
      tensor([ 4,  9, 17])
