format: 1
deviations:
- reason: A lazy stack accepts dimensions that torch refuses, an end before the start or one dimension
    twice.
  cases:
  - TensorDictBase.flatten::order[lazy]
  - TensorDictBase.permute::repeated[lazy]
- reason: A lazy stack ignores an output_size that is not the sum of the counts, which torch refuses.
  cases:
  - TensorDictBase.repeat_interleave::output-size[lazy]
- reason: After a whole number of full turns the result is the tensordict itself, though the docs and
    torch give a copy.
  cases:
  - TensorDictBase.rot90::full-turn[dense]
  - TensorDictBase.rot90::full-turn[memmap]
  - TensorDictBase.rot90::full-turn[lazy]
  - TensorDictBase.rot90::full-turn[tensorclass]
  - TensorDictBase.rot90::full-turn[typed]
  - TensorDictBase.rot90::full-turn[params]
- reason: The result keeps dimension names, though the docs say that it has none.
  cases:
  - TensorDictBase.tile::names[lazy]
  - TensorDictBase.masked_select::names[dense]
  - TensorDictBase.masked_select::names[memmap]
  - TensorDictBase.masked_select::names[lazy]
  - TensorDictBase.masked_select::names[tensorclass]
  - TensorDictBase.masked_select::names[typed]
  - TensorDictBase.masked_select::names[params]
- reason: The slices of a lazy stack lose the name of the stack dimension, which indexing at the same
    position keeps.
  cases:
  - TensorDictBase.unbind::names[lazy]
- reason: TensorDictParams refuses inplace=True, which the docs deny only to lazy stacks.
  cases:
  - TensorDictBase.masked_select::inplace[params]
- reason: An empty piece of a lazy stack loses its keys, where torch gives an empty tensor for each leaf.
  cases:
  - reshaping_laws::cut[lazy]
- reason: repeat raises on a lazy stack with one batch dimension, where torch repeats each leaf.
  cases:
  - reshaping_laws::repeat[lazy]
- reason: A tensorclass does not answer these torch functions, though it has the methods and a TensorDict
    answers them.
  cases:
  - torch.masked_select::like-torch[tensorclass]
  - torch.masked_select::keywords[tensorclass]
  - torch.transpose::like-torch[tensorclass]
  - torch.transpose::keywords[tensorclass]
- reason: torch.unbind raises without a dim, which in torch is 0 by default.
  cases:
  - torch.unbind::default-dim[dense]
  - torch.unbind::default-dim[memmap]
  - torch.unbind::default-dim[lazy]
  - torch.unbind::default-dim[tensorclass]
  - torch.unbind::default-dim[typed]
  - torch.unbind::default-dim[params]
