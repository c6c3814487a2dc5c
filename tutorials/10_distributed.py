"""
Distributed transfer
====================

One call sends a whole tensordict to another process, or sums it over all of them. We fit a model
to data that is split between two ranks, and check that the result is that of a single process.

The ranks run on this machine, and talk through gloo on the loopback interface.
"""

# %%
# The program of each rank
# ------------------------
# Ranks are separate processes, and cannot import a function from a notebook. So the program goes in
# a file, which we build in three parts. First the ranks meet, through a file that both can see.
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict

program = """
import sys
from datetime import timedelta

import torch
import torch.distributed as dist
from tensordict import TensorDict

rank = int(sys.argv[1])
store = dist.FileStore("meeting", 2)
dist.init_process_group("gloo", store=store, rank=rank, world_size=2, timeout=timedelta(minutes=2))
"""

# %%
# Rank 0 has the data and the first parameters, and rank 1 knows nothing of either, not even their
# keys. :meth:`~tensordict.TensorDictBase.scatter` gives each rank its piece, and
# :meth:`~tensordict.TensorDictBase.broadcast` gives all the same. Both send the layout along with
# the values. It travels as a pickle, so use them only among processes that you trust.
program += """
pieces, params = None, TensorDict()
if rank == 0:
    job = TensorDict.load("job").clone()
    pieces, params = list(job["data"].chunk(2)), job["params"]

data = TensorDict().scatter(src=0, tensordicts=pieces)
params = params.broadcast(src=0).clone()
"""

# %%
# Each step, a rank computes the gradient on its own half.
# :meth:`~tensordict.TensorDictBase.all_reduce` adds up the two trees in place, so both ranks take
# the same step.
#
# At the end rank 1 reports with :meth:`~tensordict.TensorDictBase.send`. That sends bare values,
# which is cheap, but the receiver must supply a tensordict with the same keys, shapes and dtypes.
program += """
history = []
for _ in range(40):
    error = data["x"] @ params["weight"] + params["bias"] - data["y"]
    gradient = TensorDict(weight=error @ data["x"] / len(data), bias=error.mean())
    gradient.all_reduce()
    params = params - 0.1 * gradient / 2
    history.append(TensorDict(params=params, loss=error.square().mean() / 2))

report = torch.stack(history)
if rank == 1:
    report.send(dst=0)
else:
    other = torch.zeros_like(report)
    other.recv(src=1)
    torch.stack([report, other]).save("reports")

dist.barrier()
dist.destroy_process_group()
"""

# %%
# Run it
# ------
# The second half of the data is noisier, so that we can tell the ranks apart. On a cluster,
# ``torchrun`` would start the processes and arrange their meeting.
torch.manual_seed(0)
x = torch.randn(400, 3)
noise = torch.tensor([0.1, 0.6]).repeat_interleave(200) * torch.randn(400)
data = TensorDict(x=x, y=x @ torch.tensor([2.0, -1.0, 0.5]) + 1 + noise, batch_size=[400])
params = TensorDict(weight=torch.zeros(3), bias=torch.zeros(()))

loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "rank.py").write_text(program)
    TensorDict(data=data, params=params).save(Path(folder, "job"))
    ranks = [
        subprocess.Popen([sys.executable, "rank.py", rank], cwd=folder, env=os.environ | loopback)
        for rank in ("0", "1")
    ]
    try:
        assert [rank.wait(timeout=180) for rank in ranks] == [0, 0]
    finally:
        for rank in ranks:
            rank.kill()
    reports = TensorDict.load(Path(folder, "reports")).clone()

print("[rank, step]:", reports.batch_size)

# %%
# Check it
# --------
# The ranks had the same parameters at every step, and end where plain gradient descent on all the
# data does, here with autograd.
assert (reports[0]["params"] == reports[1]["params"]).all()

for _ in range(40):
    params.requires_grad_()
    loss = (data["x"] @ params["weight"] + params["bias"] - data["y"]).square().mean() / 2
    loss.backward()
    params = params.detach() - 0.1 * params.grad

torch.testing.assert_close(reports[0, -1]["params"].to_dict(), params.to_dict())
print(params.to_dict())

fig, ax = plt.subplots(figsize=(7, 3.2), layout="constrained")
ax.semilogy(reports["loss"].T, label=["rank 0: clean data", "rank 1: noisy data"])
ax.set(xlabel="step", ylabel="loss on the rank's own half", title="One model, two ranks")
ax.legend()
plt.show()

# %%
# If the two sides of a ``send`` or an ``all_reduce`` have other keys, shapes or dtypes, the
# reference raises on both, and nothing is written. :doc:`Distributed transfer </distributed>`
# describes that check, and the setting for a job in which some ranks run upstream.
