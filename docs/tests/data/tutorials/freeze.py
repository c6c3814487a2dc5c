"""
Freezing a batch
================

A :class:`~tensordict.TensorDict` can be locked. See :meth:`tensordict.TensorDict.unlock_`.
"""

import tensordict

batch = tensordict.TensorDict(reward=1.0).lock_()
print("frozen by", tensordict.__name__, batch.is_locked)
