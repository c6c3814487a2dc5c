# `make devices` runs the spec's samples in these situations.
fixture: fake-gpu
text: torch's fake tensors have a device and no values, and refuse to mix devices as real ones do.
code: |
  import functools
  from torch._subclasses import fake_tensor

  GPU = "meta"  # A CPU build of torch cannot index a fake CUDA tensor.

  def on_gpu(value):
      return value.to(GPU) if isinstance(value, torch.Tensor) or is_container(value) else value

  def outline(seen):
      return [(list(leaf.shape), leaf.dtype) for leaf in tensors_in(seen)]

  def assert_stays_on_gpu():
      with plain_case():
          expected = outline(outcome(scene(True), True))
      operands = scene(True)
      with fake_tensor.FakeTensorMode(allow_non_fake_inputs=True):
          for factory in ("tensor", "zeros", "ones", "full", "arange", "rand", "randn"):
              globals()[factory] = functools.partial(getattr(torch, factory), device=GPU)
          try:
              seen = outcome({name: on_gpu(value) for name, value in operands.items()}, True)
          except (fake_tensor.DataDependentOutputException, fake_tensor.DynamicOutputShapeException):
              with building():
                  raise
          assert {leaf.device.type for leaf in tensors_in(seen)} <= {GPU}, "a tensor is on the CPU"
          assert outline(seen) == expected, (outline(seen), expected)
---
relation: stays-on-gpu
sort: Devices
text: A call on GPU tensors mixes no CPU tensor in, and gives GPU tensors of the usual shapes.
uses: [fake-gpu]
values: [moved, computed]
refuses:
  The call names the CPU.: [cpu, "to::device", "to::both", "to::threads", "TensorDict::from-entries", "TensorDict::from-node", "consolidate::cast"]
  The call needs the bytes.:
    [pickling, "consolidate::pickled", "consolidate::shared", from_consolidated, "*memmap*::*", share_memory_, numpy, "*_struct_array",
     save, dumps, load, load_, result, close, "*_h5", "*_zarr", "*_pandas", "*_csv", "*_json", "*_parquet", "*_arrow", "*_safetensors"]
  The call makes new tensors on the default device.: [from_schema, fromkeys]
  torch casts no module that has fake parameters.: ["TensorDictParams::module-cast"]
check: assert_stays_on_gpu()
situations:
  fake-gpu:
    text: "`td` is on a fake GPU."
    core: yes
  fake-gpu-lazy:
    text: "`td` is a lazy stack on a fake GPU."
    kind: lazy
    build: td = lazy(td)
    refuses:
      A fake tensor refuses a view with another class of error than a real one.: ["view::flat"]
