trait: every-torch-function
text: The in-place torch functions, the reductions and the losses take it. Of a tensorclass, only the hardened profile asks this.
without: [tensorclass]
---
fixture: leaves-of
text: "`leaves(x)` spreads copies of a tensor over two entries: its first column at the top, and all of it one level down."
code: |
  def leaves(x):
      return {"pos": x[:, 0].clone(), "arm": {"angle": x.clone()}}
---
fixture: drawn-leaves
text: For laws. `sizes` draws a batch size, `drawn(size)` gives data for it, and `each(fn, *data)` is plain torch on each leaf.
needs: [cpu]
code: |
  sizes = st.builds(
      lambda first, rest: [first, *rest], st.integers(1, 3), st.lists(st.integers(0, 2), max_size=2)
  )

  def drawn(size, labels=False):
      data = {"pos": rand(size) + 0.5, "arm": {"angle": rand(*size, 2) + 0.5, "grip": rand(*size, 1, 3) + 0.5}}
      if labels and 0 not in size:
          rows = np.arange(torch.Size(size).numel()).reshape(size).astype(str).tolist()
          data["label"] = tensordict.NonTensorStack.from_list(rows)
      return data

  def each(fn, *data):
      if isinstance(data[0], dict):
          return {key: each(fn, *(d[key] for d in data)) for key in data[0]}
      return fn(*data) if isinstance(data[0], torch.Tensor) else data[0].tolist()

  def names_for(size):
      return ["env", "time", "agent"][: len(size)]
