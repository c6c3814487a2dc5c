"""
Freezing a batch
================

A :class:`~tensordict.TensorDict` can be locked. See :meth:`tensordict.TensorDict.unlock_`,
:doc:`/limits` and :doc:`how it is reported </reports>`.
"""

import tensordict
import torch

batch = tensordict.TensorDict(reward=1.0).lock_()
print("frozen by", tensordict.__name__, batch.is_locked)
half = torch.ones(1, dtype=torch.float16).clone()
if not batch.is_locked:
    batch.unlock_()
batch.get("reward")
