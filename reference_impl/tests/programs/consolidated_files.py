"""Each implementation writes files here, and reads those of the other."""

import sys
from pathlib import Path

import tensordict
import torch

import tensordict_ref


def samples(lib):
    @lib.tensorclass
    class Pose:
        angle: torch.Tensor
        label: str

    step, make = torch.arange(2), lib.TensorDict
    dtypes = (torch.bool, torch.bfloat16, torch.int16, torch.complex64, torch.float64)
    jagged = torch.nested.nested_tensor([torch.ones(1), torch.zeros(2)], layout=torch.jagged)
    members = [make(a=step, task="x", batch_size=[2]), make(b=step, task="y", batch_size=[2])]
    arm = make(angle=torch.ones(2, 3), batch_size=[2, 3])
    return Pose, {
        "dense": make({str(d): step.to(d) for d in dtypes} | {"arm": arm}, [2], names=["env"]),
        "lazy": lib.lazy_stack(members, 1),
        "objects": make(
            task=lib.NonTensorStack("a", None), goal=lib.NonTensorData({"x": [1]}), batch_size=[2]
        ),
        "tensorclass": make(pose=Pose(step, "left", batch_size=[2]), batch_size=[2]),
        "jagged": make(rows=jagged, batch_size=[2]),
        "tuple": make(step=step, size=lib.NonTensorData((64, 64))),
    }


def outline(value):
    if isinstance(value, torch.Tensor):
        return value.dtype, [row.tolist() for row in value.unbind()]
    name = type(value).__name__
    if name.startswith("NonTensor"):
        return name, repr(value.tolist()).replace("(", "[").replace(")", "]")
    if name == "LazyStackedTensorDict":
        return value.stack_dim, [outline(member) for member in value.tensordicts]
    entries = getattr(value, "_tensordict", value)
    return name, value.batch_size, value.names, {k: outline(v) for k, v in entries.items()}


assert tensordict.__name__ == "tensordict" and tensordict.__version__ == sys.argv[1]
made = {lib: samples(lib) for lib in (tensordict, tensordict_ref)}
for lib, (_, tds) in made.items():
    for name, td in tds.items():
        td.consolidate(f"{lib.__name__}-{name}.bin")
for reader, writer in ((tensordict, tensordict_ref), (tensordict_ref, tensordict)):
    for name, td in made[reader][1].items():
        own, other = (Path(f"{lib.__name__}-{name}.bin") for lib in (reader, writer))
        assert outline(reader.from_consolidated(other)) == outline(td), other
        # Only the reference records that the list was a tuple, and 0.15 does not pad its files.
        if not tensordict.__version__.startswith("0.15."):
            assert (own.read_bytes() == other.read_bytes()) == (name != "tuple"), name
