requirement: cuda
text: A CUDA device.
probe: |
  import torch
  assert torch.cuda.is_available(), "torch finds no CUDA device"
