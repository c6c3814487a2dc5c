"""Samples of all that a user can store, and a description of each that outlives a release.

Run under a release, this writes its samples and their descriptions into one archive:

    PYTHONPATH=CHECKOUT/reference_impl:CHECKOUT/conformance:CHECKOUT/spec \
        python release_samples.py release-2.tar.xz
"""

import contextlib
import datetime
import inspect
import json
import pickle
import sys
import tarfile
import tempfile
import types
from pathlib import Path

import torch
from torch import nn

import tensordict_ref as lib
from tensordict_conformance.checks.redis_servers import redis_server
from tensordict_ref import TensorDict
from tensordict_ref import nn as tdnn


@lib.tensorclass
class Step:
    obs: torch.Tensor
    note: str
    reward: torch.Tensor | None = None


class Pair(lib.TensorClass["frozen"]):
    left: torch.Tensor
    step: Step


class State(lib.TypedTensorDict):
    obs: torch.Tensor


class Doubler(tdnn.TensorDictModuleBase):
    def __init__(self):
        super().__init__()
        self.in_keys, self.out_keys = ["obs"], ["twice"]

    def forward(self, td):
        return td.set("twice", 2 * td["obs"])


class Tagged(TensorDict):
    """A subclass with an attribute of its own."""


class Sink(tdnn.TensorClassModuleBase[Step, Step]):
    def forward(self, x):
        return Step(obs=x.obs + 1, note="sunk", batch_size=x.batch_size)


def ramp(*shape):
    return torch.arange(float(torch.Size(shape).numel())).reshape(shape)


def numbers():
    nested = TensorDict(done=ramp(3, 2) > 2, count=ramp(3, 2).long(), batch_size=[3, 2])
    return TensorDict(obs=ramp(3, 2), next=nested, batch_size=[3])


def mixed():
    td = numbers().update({"shape": ramp(3), "a/b": ramp(3), "empty": {}})
    td["each"] = lib.NonTensorStack("ant", "bé", "cat")
    td["all"] = lib.NonTensorData("label", batch_size=[3])
    td["plain"] = lib.NonTensorData({1: (2, datetime.date(2020, 1, 2))}, batch_size=[3])
    return td


def step():
    return Step(obs=ramp(3, 2), note="walk", batch_size=[3])


def ragged():
    return lib.lazy_stack([TensorDict(obs=ramp(2), own=ramp(1)), TensorDict(obs=ramp(3))])


def linear():
    return tdnn.TensorDictModule(nn.Linear(2, 2), in_keys=["obs"], out_keys=[("next", "out")])


def policy():
    head = nn.Sequential(nn.Linear(2, 4), tdnn.NormalParamExtractor())
    return tdnn.ProbabilisticTensorDictSequential(
        tdnn.TensorDictModule(head, in_keys=["obs"], out_keys=["loc", "scale"]),
        tdnn.ProbabilisticTensorDictModule(
            in_keys=["loc", "scale"],
            out_keys=["action"],
            distribution_class=torch.distributions.Normal,
            return_log_prob=True,
        ),
    )


def tagged():
    td = Tagged(obs=ramp(3), batch_size=[3])
    td.tag = "mine"
    return td


def legacy_view():
    with lib.set_lazy_legacy(True):
        return numbers().unsqueeze(0)


def hooked():
    params = lib.TensorDictParams(TensorDict(weight=ramp(2)), lock=True)
    params.register_get_post_hook(doubled)
    return params


def doubled(params, leaf):
    return 2 * leaf


def add_one(td):
    return td.set("more", td["obs"] + 1)


def sampler(distribution, **options):
    return tdnn.ProbabilisticTensorDictModule(
        in_keys={"logits": "obs"}, out_keys=["action"], distribution_class=distribution, **options
    )


def composite():
    params = TensorDict(move={"loc": ramp(2), "scale": ramp(2) + 1}, batch_size=[2])
    return tdnn.CompositeDistribution(params, {"move": torch.distributions.Normal})


def on_obs(module, *out_keys):
    return tdnn.TensorDictModule(module, in_keys=["obs"], out_keys=list(out_keys))


def public_names():
    """Each public class and function, by its name."""
    modules = lib, tdnn, tdnn.distributions, lib.utils
    found = {name: getattr(module, name) for module in modules for name in module.__all__}
    return {
        name: value
        for name, value in found.items()
        if isinstance(value, type | types.FunctionType) and "tensordict" in value.__module__
    }


def methods(owner):
    """The methods of a class or of an instance that can be pickled."""
    found = {}
    for name in dir(owner):
        member = inspect.getattr_static(owner, name, None)
        if name[0] != "_" and isinstance(member, types.FunctionType | classmethod | staticmethod):
            with contextlib.suppress(pickle.PicklingError, AttributeError):
                pickle.loads(pickle.dumps(getattr(owner, name)))
                found[name] = getattr(owner, name)
    return found


SAVED = {
    "mixed": mixed,
    "text": lambda: mixed().exclude("plain"),
    "named": lambda: numbers().refine_names("time"),
    "lazy": lambda: lib.lazy_stack([numbers(), numbers().clone().zero_()], 1),
    "ragged": ragged,
    "tensorclass": step,
}
CONTAINERS = SAVED | {
    "locked": lambda: numbers().to("cpu").lock_(),
    "nested-tensorclass": lambda: Pair(left=ramp(3), step=step(), batch_size=[3]),
    "stacked-tensorclass": lambda: lib.lazy_stack([step(), step()]),
    "typed": lambda: State(obs=ramp(3, 2), batch_size=[3]),
    "non-tensor": lambda: lib.NonTensorData("label", batch_size=[2]),
    "non-tensor-stack": lambda: lib.NonTensorStack("ant", "bee"),
    "metadata": lambda: numbers().set("unit", lib.MetaData("metre", batch_size=[3])),
    "typed-metadata": lambda: lib.MetaData[str]("metre"),
    "unbatched": lambda: numbers().set("scale", lib.UnbatchedTensor(ramp(5))),
    "consolidated": lambda: numbers().consolidate(),
    "consolidated-lazy": lambda: ragged().consolidate(),
    "shared": lambda: mixed().share_memory_(),
    "params": lambda: lib.from_module(nn.BatchNorm1d(2), as_module=True),
    "state-dict": lambda: mixed().exclude("empty").state_dict(),
    "params-state-dict": lambda: lib.from_module(nn.Linear(2, 2), as_module=True).state_dict(),
    "subclass": tagged,
    "member-twice": lambda: lib.lazy_stack([numbers()] * 2).refine_names("twice", None).lock_(),
    "no-members": lambda: lib.LazyStackedTensorDict(batch_size=[2], stack_dim=1),
    "sub-tensordict": lambda: numbers()._get_sub_tensordict(slice(1, 3)),
    "legacy-view": legacy_view,
    "hooked-params": hooked,
    "consolidated-tensorclass": lambda: TensorDict(step=step(), batch_size=[3]).consolidate(),
    "in-memory-map": lambda: numbers().memmap(),
    "attrs": lambda: lib.TensorAttrs(tgt_shape=(2,)),
    "linked-list": lambda: mixed()["each"],
}
OTHERS = {
    "delta": lambda: tdnn.distributions.Delta(ramp(2)),
    "one-hot": lambda: tdnn.OneHotCategorical(logits=ramp(3)),
    "truncated": lambda: tdnn.TruncatedNormal(ramp(2), ramp(2) + 1, -ramp(2) - 1, ramp(2) + 1),
    "composite": composite,
    "public-names": public_names,
    "unbound-methods": lambda: methods(TensorDict),
    "bound-methods": lambda: methods(numbers()),
    "module-methods": lambda: methods(linear()),
}
MODULES = {
    "module": linear,
    "selected": lambda: tdnn.TensorDictSequential(linear(), Doubler()).select_out_keys("twice"),
    "sequence": lambda: tdnn.TensorDictSequential({"first": linear(), "second": Doubler()}),
    "wrapper": lambda: tdnn.TensorDictModuleWrapper(linear()),
    "policy": policy,
    "ensemble": lambda: tdnn.EnsembleModule(linear(), num_copies=2),
    "kept-output": lambda: on_obs(tdnn.NormalParamExtractor(), "a", "b").select_out_keys("b"),
    "own-scale": lambda: on_obs(tdnn.AddStateIndependentNormalScale(2), "loc", "scale"),
    "exp-scale": lambda: on_obs(tdnn.NormalParamExtractor("expln"), "loc", "scale"),
    "function": lambda: tdnn.WrapModule(add_one, in_keys=["obs"], out_keys=["more"]),
    "random": lambda: sampler(tdnn.OneHotCategorical, default_interaction_type="random"),
    "typed-module": lambda: Sink().as_td_module(),
}
PICKLED = CONTAINERS | MODULES | OTHERS
# How each format is written and read, by the suffix of its samples.
FORMATS = {
    "dir": (lambda td, path: td.save(path), lib.load),
    "tdz": (lambda td, path: td.save(path), lib.load),
    "bin": (lambda td, path: td.consolidate(filename=path), lib.from_consolidated),
    "h5": (lambda td, path: td.to_h5(path).close(), lambda path: lib.from_h5(path, mode="r+")),
    "zarr": (lambda td, path: td.to_zarr(path), lambda path: lib.from_zarr(path, mode="r+")),
    "pt": (torch.save, lambda path: torch.load(path, weights_only=False)),
    "pickle": (
        lambda value, path: path.write_bytes(pickle.dumps(value)),
        lambda path: pickle.loads(path.read_bytes()),
    ),
}
STORES = {"mixed": lib.TensorDictStore, "lazy": lib.LazyStackedTensorDictStore}


def describe(value):
    """Plain data that says what a value holds, or what a module computes."""
    if isinstance(value, tdnn.TensorDictModuleBase):
        torch.manual_seed(0)
        given = numbers().set("note", "walk") if "note" in value.in_keys else numbers()
        keys = {"in": repr(value.in_keys), "out": repr(value.out_keys)}
        return keys | {"state": describe(value.state_dict()), "gives": describe(value(given))}
    if isinstance(value, torch.distributions.Distribution):
        torch.manual_seed(0)
        return {"class": type(value).__name__, "draw": describe(value.sample())}
    if isinstance(value, type | types.FunctionType | types.MethodType):
        return "class" if isinstance(value, type) else "function"
    if isinstance(value, torch.Tensor):
        values = value.detach().double().mul(1000).round().tolist()
        return [str(value.dtype), value.requires_grad, values]
    if isinstance(value, dict):
        return {key: describe(item) for key, item in value.items()}
    if not lib.is_tensor_collection(value):
        return repr(value)
    found = {"class": type(value).__name__, "batch": list(value.batch_size), "names": value.names}
    if found["class"] == "Window":  # The first release's name for this private class.
        found["class"] = "SubTensorDict"
    if isinstance(value, Tagged):
        found["tag"] = value.tag
    if lib.is_non_tensor(value):
        return {"batch": found["batch"], "objects": repr(value.tolist())}
    if isinstance(value, lib.LazyStackedTensorDict):
        return found | {"dim": value.stack_dim, "members": [*map(describe, value.tensordicts)]}
    state = {"device": str(value.device), "locked": value.is_locked}
    return found | state | {"entries": describe(dict(value.items()))}


def write_files():
    """Each sample that the release can store and read back, in the current folder."""
    descriptions = {}
    for suffix, (write, read) in FORMATS.items():
        for name, build in (PICKLED if suffix in ("pt", "pickle") else SAVED).items():
            path = Path(f"{name}.{suffix}")
            try:
                write(build(), path)
                descriptions[path.name] = describe(read(path))
            except Exception as error:
                print(f"{path} is left out: {error!r}")
    return descriptions


def loads_safely(name):
    with contextlib.suppress(pickle.UnpicklingError):
        return torch.load(name, weights_only=True) is not None
    return False


def open_handles(address):
    """Containers whose pickles name a file or a server."""
    return {
        "mapped": lib.load("mixed.dir"),
        "mapped-leaf": lib.load("mixed.dir")["obs"],
        "consolidated-file": lib.from_consolidated("named.bin"),
        "h5": lib.from_h5(Path("named.h5").resolve()),
        "mapped-view": lib.load("mixed.dir")["obs"][1:],
        "mapped-text": lib.load("text.dir").get("each"),
        "h5-nested": lib.from_h5(Path("named.h5").resolve())["next"],
        "h5-rows": lib.from_h5(Path("named.h5").resolve())[1:],
        "zarr": lib.from_zarr(Path("named.zarr").resolve()),
        **{name: cls.from_store(td_id=name, **address) for name, cls in STORES.items()},
    }


def write_handles(address):
    """These pickles are text, so a test can edit the names."""
    handles = open_handles(address)
    for name, handle in handles.items():
        Path(f"{name}.handle").write_bytes(pickle.dumps(handle, protocol=0))
    return {name: describe(pickle.loads(pickle.dumps(handle))) for name, handle in handles.items()}


def write_all():
    import redis

    files = write_files()
    safe = [name for name in files if name.endswith(".pt") and loads_safely(name)]
    with redis_server() as address, redis.Redis(**address) as server:
        stores = {n: describe(SAVED[n]().to_store(td_id=n, **address)) for n in STORES}
        handles = write_handles(address)
        dump = {key.hex(): server.dump(key).hex() for key in server.scan_iter()}
    place = {"folder": str(Path.cwd()), "port": address["port"]}
    index = {"files": files, "safe": safe, "stores": stores, "handles": handles, "redis": dump}
    Path("index.json").write_text(json.dumps(index | place))


if __name__ == "__main__":
    import release_samples  # Pickles must name this module, and not `__main__`.

    with (
        tarfile.open(sys.argv[1], "w:xz") as archive,
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
    ):
        release_samples.write_all()
        archive.add(".")
