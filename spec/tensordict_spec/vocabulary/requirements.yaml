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
---
requirement: python-313
text: Python 3.13 or later.
probe: |
  import sys
  assert sys.version_info >= (3, 13), "this Python is older"
---
requirement: python-314
text: Python 3.14 or later.
probe: |
  import sys
  assert sys.version_info >= (3, 14), "this Python is older"
