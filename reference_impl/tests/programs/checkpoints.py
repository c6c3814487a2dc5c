"""Writes checkpoints with whichever `tensordict` it imports, and reads those that others wrote.

usage: checkpoints.py FOLDER [OTHER_FOLDER:GLOB ...]

It writes into FOLDER, loads each checkpoint again, and records in plain data what that holds and
does. After a line on its input it reads the others' checkpoints whose names match, and must see
the same. For both steps it prints a line of JSON, with "ok" or the error for each checkpoint.
"""

import collections
import json
import pickle
import sys
import traceback
import warnings
from pathlib import Path

import tensordict as lib
import torch
from tensordict import MetaData, NonTensorData, NonTensorStack, TensorDict, nn
from torch import Tensor
from torch.distributions import Categorical, Normal


@lib.tensorclass
class Step:
    obs: Tensor
    note: str = None
    spare: Tensor = None


class Episode(lib.TensorClass):
    first: Step
    score: Tensor
    settings: dict = None


class Goal(lib.TensorClass["frozen"]):
    place: Tensor


class Pixels(lib.TensorClass["tensor_only"]):
    image: Tensor
    mask: Tensor = None


class Batch(TensorDict):
    pass


if hasattr(lib, "TypedTensorDict"):

    class State(lib.TypedTensorDict):
        obs: Tensor


def dense(n=0):
    entries = {"obs": torch.arange(6.0).view(2, 3) + n, "next": {"done": torch.arange(2) > 0}}
    return TensorDict({**entries, "task": f"task {n}"}, [2], names=["time"])


def numbers(n=0):
    return dense(n).exclude("task")


def step(n=0):
    return Step(obs=torch.ones(2) + n, note=f"note {n}", batch_size=[2])


def episode(n=0):
    return Episode(step(n), torch.ones(2) * n, {"seed": n}, batch_size=[2])


def objects(n=0):
    td = TensorDict(rows=NonTensorStack(f"push {n}", "pull"), batch_size=[2])
    values = {"none": None, "labels": {1: f"cat {n}"}, "form": collections.OrderedDict}
    td.update({key: NonTensorData(value, batch_size=[2]) for key, value in values.items()})
    return td.set("run", MetaData(f"run {n}", batch_size=[2]))


def lazy(n=0):
    members = dense(n), dense(n + 1).set("extra", torch.ones(2))
    return lib.LazyStackedTensorDict(*members, stack_dim=1, stack_dim_name="env")


def jagged():
    return torch.nested.nested_tensor([torch.ones(1), torch.zeros(3)], layout=torch.jagged)


def params(**options):
    layers = torch.nn.Sequential(torch.nn.Linear(3, 2), torch.nn.BatchNorm1d(2))
    return nn.TensorDictParams(TensorDict.from_module(layers), **options)


def used(td):
    """Upstream keeps caches and notes of calls, and some get into its pickles."""
    list(td.keys(True, True)), td.flatten_keys(), td.sorted_keys, td + 1
    return td


def with_attribute(td):
    td.origin = "robot 7"
    return td


CONTAINERS = {
    "dense": dense,
    "empty": TensorDict,
    "on-device": lambda: dense().to("cpu"),
    "locked": lambda: used(numbers().lock_()),
    "view": lambda: numbers().unsqueeze(0).permute(1, 0),
    "subclass": lambda: with_attribute(Batch(dense().to_dict(), [2])),
    "objects": objects,
    "text": lambda: NonTensorData("push", batch_size=[2]),
    "texts": lambda: NonTensorStack(NonTensorStack("a", "b"), NonTensorStack("c", None)),
    "lazy": lazy,
    "lazy-locked": lambda: lazy().lock_(),
    "lazy-empty": lambda: lib.LazyStackedTensorDict(batch_size=[2]),
    "lazy-records": lambda: lib.lazy_stack([Step(obs=torch.ones(n), note="a") for n in (1, 2)]),
    "record": step,
    "record-locked": lambda: step().lock_(),
    "record-nested": episode,
    "record-frozen": lambda: Goal(torch.ones(2), batch_size=[2]),
    "record-tensor-only": lambda: Pixels(torch.ones(2), batch_size=[2]),
    "record-stacked": lambda: torch.stack([step(), step(1)]),
    "typed": lambda: State(obs=torch.ones(2), batch_size=[2]),
    "unbatched": lambda: dense().rename(None).set("scale", lib.UnbatchedTensor(torch.ones(5))),
    "jagged": lambda: TensorDict(words=jagged(), batch_size=[2]),
    "params": params,
    "params-as-given": lambda: params(no_convert=True),
    "params-locked": lambda: params(lock=True),
    "params-nested": lambda: TensorDict(actor=params()),
    "part": lambda: dense()._get_sub_tensordict(slice(1, 2)),
    "part-by-tensor": lambda: numbers()._get_sub_tensordict(torch.tensor([1, 0])),
    "consolidated": lambda: dense().consolidate(),
    "consolidated-described": lambda: numbers().consolidate(metadata=True),
    "consolidated-lazy": lambda: lazy().consolidate(),
    "consolidated-record": lambda: TensorDict(step=step()).consolidate(),
    "consolidated-jagged": lambda: TensorDict(words=jagged(), batch_size=[2]).consolidate(),
    "consolidated-file": lambda: numbers().consolidate(FILES / "consolidated"),
    "shared": lambda: numbers().share_memory_(),
    "mapped": lambda: dense().memmap(FILES / "mapped"),
    "mapped-rows": lambda: numbers().memmap(FILES / "rows")[1:],
    "mapped-record": lambda: step().memmap(FILES / "record"),
    "hdf5": lambda: numbers().to_h5(FILES / "data.h5"),
    "hdf5-group": lambda: numbers().to_h5(FILES / "group.h5")["next"],
    "zarr": lambda: numbers().to_zarr(FILES / "data.zarr"),
    "zarr-group": lambda: numbers().to_zarr(FILES / "group.zarr")["next"],
}


def net(**options):
    head = torch.nn.Sequential(torch.nn.Linear(3, 4), nn.NormalParamExtractor())
    return nn.TensorDictModule(head, ["obs"], ["loc", "scale"], **options)


def sampler(**options):
    options = {"distribution_class": Normal, "return_log_prob": True, **options}
    return nn.ProbabilisticTensorDictModule(["loc", "scale"], ["act"], **options)


def squash():
    return nn.TensorDictModule(torch.nn.Tanh(), {"loc": "input"}, ["act"], out_to_in_map=False)


def composite():
    keys = [("params", "move", "loc"), ("params", "move", "scale"), ("params", "grip", "logits")]
    heads = [nn.TensorDictModule(torch.nn.Softplus(), ["obs"], [key]) for key in keys]
    choice = nn.ProbabilisticTensorDictModule(
        ["params"],
        ["move", "grip"],
        distribution_class=nn.CompositeDistribution,
        distribution_kwargs={"distribution_map": {"move": Normal, "grip": Categorical}},
        return_log_prob=True,
    )
    return nn.ProbabilisticTensorDictSequential(*heads, choice)


def double(td):
    return td.set("twice", td["obs"] * 2)


class Own(nn.TensorDictModuleBase):
    def __init__(self):
        super().__init__()
        self.in_keys, self.out_keys = ["obs"], ["scaled", "spare"]
        self.weights = nn.TensorDictParams(TensorDict(scale=torch.randn(3)))

    def forward(self, td):
        return td.set("scaled", td["obs"] * self.weights["scale"]).set("spare", td["obs"])


class Listed(nn.TensorDictModuleBase):
    in_keys, out_keys = ["input"], ["output"]

    def __init__(self, key):
        super().__init__()
        self.in_keys = [key]

    def forward(self, td):
        return td.set(self.out_keys[0], -td[self.in_keys[0]])


def after_a_call(module):
    with torch.no_grad():
        module(dense())
    return module


def with_scale(scale):
    head = torch.nn.Sequential(torch.nn.Linear(3, 2), scale)
    return nn.TensorDictModule(head, ["obs"], ["loc", "scale"])


MODULES = {
    "module": net,
    "module-used": lambda: after_a_call(net()),
    "selected": lambda: net().select_out_keys("loc"),
    "reset": lambda: net().select_out_keys("loc").reset_out_keys(),
    "not-in-place": lambda: net(inplace=False),
    "function": lambda: nn.TensorDictModule(torch.neg, ["obs"], [("next", "obs")]),
    "lambda": lambda: nn.TensorDictModule(lambda obs: obs + 1, ["obs"], ["more"]),
    "method": lambda: nn.TensorDictModule(
        torch.nn.Linear(3, 1), ["obs"], ["value"], method="forward", strict=True
    ),
    "sequence": lambda: nn.TensorDictSequential(net(), squash()),
    "sequence-selected": lambda: nn.TensorDictSequential(net(), squash()).select_out_keys("act"),
    "sequence-named": lambda: nn.TensorDictSequential(
        {"net": net(), "squash": squash()}, selected_out_keys=["act"], partial_tolerant=True
    ),
    "sequence-of-functions": lambda: nn.TensorDictSequential(net(), double),
    "actor": lambda: nn.ProbabilisticTensorDictSequential(net(), sampler()),
    "actor-used": lambda: after_a_call(
        nn.ProbabilisticTensorDictSequential(net(), sampler(cache_dist=True))
    ),
    "actor-random": lambda: nn.ProbabilisticTensorDictSequential(
        net(), sampler(default_interaction_type="random", log_prob_key="score")
    ),
    "actor-composite": composite,
    "actor-joint": lambda: nn.ProbabilisticTensorDictSequential(
        net(), sampler(), return_composite=True
    ),
    "wrapper": lambda: nn.TensorDictModuleWrapper(net()),
    "wrapped-function": lambda: nn.WrapModule(double, in_keys=["obs"], out_keys=["twice"]),
    "ensemble": lambda: nn.EnsembleModule(net(), 2),
    "ensemble-of-inputs": lambda: nn.EnsembleModule(net(), 2, expand_input=False),
    "listed-keys": lambda: Listed("obs"),
    "own": Own,
    "own-selected": lambda: Own().select_out_keys("scaled"),
    "fixed-scale": lambda: with_scale(nn.AddStateIndependentNormalScale(2)),
    "other-scale": lambda: with_scale(nn.NormalParamExtractor("biased_softplus_0.3")),
    "exp-scale": lambda: with_scale(nn.NormalParamExtractor("expln")),
}

# Each makes the same structure for any `n`, so one can load the state dict of another.
STATES = {
    "numbers": numbers,
    "strings": dense,
    "objects": objects,
    "record": step,
    "record-nested": episode,
    "record-inside": lambda n: TensorDict(step=step(n), batch_size=[2]),
    "flat": dense,
    "lazy": lambda n: lib.lazy_stack([numbers(n), numbers(n + 1)]),
    "params": lambda n: params(),
    "params-as-given": lambda n: params(no_convert=True),
    "module-with-params": lambda n: Own(),
    "ensemble": lambda n: nn.EnsembleModule(net(), 2),
    "actor": lambda n: MODULES["actor"](),
}


def told(value):
    """What a value holds, as plain data."""
    if isinstance(value, lib.UnbatchedTensor):
        return "unbatched", torch.as_tensor(value.data).tolist()
    if isinstance(value, Tensor):
        rows = [row.tolist() for row in value.unbind(0)] if value.is_nested else value.tolist()
        return str(value.dtype), value.requires_grad, rows
    head = type(value).__name__.lstrip("_").removeprefix("Sub"), list(value.batch_size)
    if isinstance(value, (NonTensorStack, NonTensorData, MetaData)):
        return head, value.tolist()
    if lib.is_tensorclass(value):
        if isinstance(value._tensordict, lib.LazyStackedTensorDict):
            return head, [told(row) for row in value.unbind(0)]
        return head, {name: _field(getattr(value, name)) for name in value.__dataclass_fields__}
    if isinstance(value, lib.LazyStackedTensorDict):
        return head, value.names, value.stack_dim, [told(member) for member in value.tensordicts]
    entries = {key: told(value.get(key)) for key in list(value.keys())}
    return head, value.names, str(value.device), entries


def _field(value):
    return told(value) if isinstance(value, Tensor) or lib.is_tensor_collection(value) else value


def use_container(td):
    seen = {"content": told(td), "locked": td.is_locked, "mapped": td.is_memmap()}
    if isinstance(td, Batch):
        seen["attribute"] = td.origin
    if isinstance(td, torch.nn.Module):
        seen["registered"] = sorted(dict(td.named_parameters())), sorted(dict(td.named_buffers()))
    if not isinstance(td, lib.PersistentTensorDict):
        seen["clone"] = told(td.clone())
    return seen


def use_module(module):
    torch.manual_seed(1)
    seen = {"keys": (list(module.in_keys), list(module.out_keys))}
    seen["result"] = told(module(numbers().select("obs")))
    if hasattr(module, "get_dist"):
        seen["distribution"] = type(module.get_dist(numbers())).__name__
    return seen | {"parameters": sorted(repr(told(leaf)) for leaf in module.parameters())}


def use_state(name, state):
    torch.manual_seed(2)
    target = STATES[name](0)
    target.load_state_dict(state, **({"from_flatten": True} if name == "flat" else {}))
    return told(target) if lib.is_tensor_collection(target) else use_module(target)


def use(stem, loaded):
    sort, name = stem.name.split(".")
    if sort == "state":
        return use_state(name, loaded)
    return use_container(loaded) if sort == "container" else use_module(loaded)


def outcomes(stem):
    """What this release makes of a checkpoint, as torch saved it and as pickle did."""
    by_torch = torch.load(f"{stem}.pt", weights_only=False)
    return [use(stem, by_torch), use(stem, pickle.loads(Path(f"{stem}.pickle").read_bytes()))]


def write(stem):
    torch.manual_seed(0)
    sort, name = stem.name.split(".")
    options = {"flatten": True} if name == "flat" else {}
    value = STATES[name](1).state_dict(**options) if sort == "state" else SORTS[sort][name]()
    torch.save(value, f"{stem}.pt")
    Path(f"{stem}.pickle").write_bytes(pickle.dumps(value))
    Path(f"{stem}.record").write_bytes(pickle.dumps(outcomes(stem)))


def read(stem):
    found, expected = outcomes(stem), pickle.loads(Path(f"{stem}.record").read_bytes())
    assert found == expected, f"got {found}, and the writer {expected}"


def attempt(action, stem):
    try:
        action(stem)
    except Exception:
        return traceback.format_exc(limit=-3)
    return "ok"


SORTS = {"container": CONTAINERS, "module": MODULES, "state": STATES}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    FILES = Path(sys.argv[1]).resolve()
    FILES.mkdir(exist_ok=True)
    names = [f"{sort}.{name}" for sort, makers in SORTS.items() for name in makers]
    print(json.dumps({name: attempt(write, FILES / name) for name in names}), flush=True)
    input()
    patterns = [argument.split(":") for argument in sys.argv[2:]]
    stems = [r.with_suffix("") for at, glob in patterns for r in Path(at).glob(f"{glob}.record")]
    print(json.dumps({stem.as_posix(): attempt(read, stem) for stem in stems}))
