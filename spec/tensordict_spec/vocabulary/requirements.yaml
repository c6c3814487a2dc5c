requirement: cuda
text: A CUDA device.
probe: |
  import torch
  assert torch.cuda.is_available(), "torch finds no CUDA device"
---
requirement: cpu
text: Tensors are made on the CPU. The check stays there in a run on another device.
---
requirement: one-backend
text: Every rank runs the same backend. The check stays out of a mixed run.
