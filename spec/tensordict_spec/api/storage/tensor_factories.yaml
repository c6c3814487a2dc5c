family: mapped-factories
defaults: {filled: "yes", fill: "", nests: "yes", keyword: "", argument: "", parameter: ""}
members:
  - {op: empty, what: " whose elements are not set", like: "whose elements are not set", value: "0", filled: ""}
  - {op: zeros, what: " of zeros", like: of zeros, value: "0"}
  - {op: ones, what: " of ones", like: of ones, value: "1"}
  - {op: full, what: " with one value in every element", like: with one value in every element, value: "7", fill: "yes", nests: "", keyword: ", fill_value=7", argument: ", 7", parameter: " fill_value,"}
entries:
  - name: MemoryMappedTensor.$op
    summary: Return a memory-mapped tensor$what.
    signature: (*size, **kwargs)
    params:
      size: {type: "int | Sequence[int]", text: The sizes.}
      kwargs: {type: Any, text: The options below.}
      shape: {type: "Sequence[int]", text: "The sizes, as a keyword."}
      fill_value: {if: $fill, type: float | bool, text: The value.}
      dtype: {type: torch.dtype | None, text: By default that of torch.}
      device: {type: torch.device | str | None, text: None or the CPU.}
      filename: {type: str | Path | None, text: The file. By default the memory is anonymous.}
      existsok: {type: bool, text: Whether a file that exists may be used. By default it may not.}
    returns: {type: MemoryMappedTensor, text: The new tensor.}
    uses: [saved-files]
    clauses:
      sizes:
        text: The sizes come one by one, as a sequence, or as `shape`.
        check: |
          >>> made = Mapped.$op(2, 3$keyword), Mapped.$op((2, 3)$keyword), Mapped.$op(shape=(2, 3)$keyword)
          >>> {(type(one) is Mapped, one.shape, one.dtype) for one in made}
          {(True, torch.Size([2, 3]), torch.float32)}
      file:
        text: The file has room for the elements in `dtype`, and writes reach it.
        check: |
          >>> _ = Mapped.$op(3$keyword, dtype=torch.int16, filename="data.bin").fill_(5)
          >>> np.fromfile("data.bin", "int16").tolist()
          [5, 5, 5]
      values:
        if: $filled
        text: Every element is set, also in a file that `existsok=True` lets it use.
        check: |
          >>> np.full(2, 9, "float32").tofile("data.bin")
          >>> Mapped.$op(2$keyword).tolist(), Mapped.$op(2$keyword, filename="data.bin", existsok=True).tolist()
          ([$value.0, $value.0], [$value.0, $value.0])
      nested:
        if: $nests
        text: A table of sizes gives a nested tensor.
        needs: [cpu]
        check: |
          >>> [row.shape for row in Mapped.$op(tensor([[1, 2], [3, 2]])).unbind(0)]
          [torch.Size([1, 2]), torch.Size([3, 2])]
    raises:
      exists:
        type: RuntimeError
        when: The file exists, and `existsok` is not set.
        call: Path("data.bin").touch(); Mapped.$op(2$keyword, filename="data.bin")
        control: Path("data.bin").touch(); Mapped.$op(2$keyword, filename="data.bin", existsok=True)
      device:
        type: RuntimeError
        when: "`device` is not the CPU."
        call: Mapped.$op(2$keyword, device="meta")
        control: Mapped.$op(2$keyword, device="cpu")
    examples:
      counters:
        text: Counters that processes can share.
        needs: [cpu]
        code: |
          >>> import torch
          >>> from tensordict import MemoryMappedTensor
          >>> counters = MemoryMappedTensor.$op(2$keyword, dtype=torch.int64)
          >>> counters[0] = 5
          >>> counters
          MemoryMappedTensor([5, $value])
  - name: MemoryMappedTensor.${op}_like
    summary: Return a memory-mapped tensor like another, $like.
    signature: (input,$parameter *, filename=None)
    params:
      input: {type: torch.Tensor, text: The model.}
      fill_value: {if: $fill, type: float | bool, text: The value.}
      filename: {type: str | Path | None, text: A new file. By default the memory is anonymous.}
    returns: {type: MemoryMappedTensor, text: The new tensor.}
    uses: [saved-files]
    given: |
      model = full([1, 2], 3, dtype=torch.int16)
    clauses:
      form:
        text: It has the shape and dtype of the input, and memory of its own.
        check: |
          >>> made = Mapped.${op}_like(model$argument)
          >>> type(made) is Mapped, made.shape, made.dtype, shares(made, model)
          (True, torch.Size([1, 2]), torch.int16, False)
      values:
        if: $filled
        text: Every element is set.
        check: |
          >>> Mapped.${op}_like(model$argument).tolist()
          [[$value, $value]]
      file:
        text: Writes reach `filename`.
        check: |
          >>> _ = Mapped.${op}_like(model$argument, filename="data.bin").fill_(5)
          >>> np.fromfile("data.bin", "int16").tolist()
          [5, 5]
    raises:
      exists:
        type: RuntimeError
        when: The file exists.
        call: Path("data.bin").touch(); Mapped.${op}_like(model$argument, filename="data.bin")
        control: Mapped.${op}_like(model$argument, filename="data.bin")
    examples:
      per-action:
        text: One number for each action.
        needs: [cpu]
        code: |
          >>> import torch
          >>> from tensordict import MemoryMappedTensor
          >>> visits = MemoryMappedTensor.${op}_like(torch.tensor([4, 2])$argument)
          >>> visits[0] = 5
          >>> visits
          MemoryMappedTensor([5, $value])
