format: 1
deviations:
- reason: A negative out_dims, which torch.vmap allows, raises a batch dimension mismatch.
  cases:
  - vmap::negative-out[dense]
  - vmap::negative-out[memmap]
  - vmap::negative-out[tensorclass]
  - vmap::negative-out[typed]
  - vmap::negative-out[params]
- reason: Nested maps over a lazy stack map its stack dimension twice, and give a wrong shape.
  cases:
  - vmap::nested-maps[lazy]
- reason: None among the out_dims, which torch.vmap allows, raises TypeError for a tensordict.
  cases:
  - vmap::unmapped-output[dense]
  - vmap::unmapped-output[memmap]
  - vmap::unmapped-output[lazy]
  - vmap::unmapped-output[tensorclass]
  - vmap::unmapped-output[typed]
  - vmap::unmapped-output[params]
