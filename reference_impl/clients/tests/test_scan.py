"""The reference has each name that a dependent's source uses, also where no test here runs it."""

import gc
import importlib.metadata
import json

import pytest
import tensordict
import torch
from packaging.requirements import Requirement
from scanning import exists, scan
from tensordict import TensorDict, nn

IS_UPSTREAM = tensordict.__name__ == "tensordict"
# From the distribution to its package.
DEPENDENTS = {
    "benchmarl": "benchmarl",
    "nvidia-physicsnemo": "physicsnemo",
    "rl4co": "rl4co",
    "rsl-rl-lib": "rsl_rl",
    "tdhook": "tdhook",
    "torchrl": "torchrl",
    "verl": "verl",
}


class Step(tensordict.TensorClass):
    obs: torch.Tensor


@pytest.fixture(scope="module")
def attributes():
    """The attributes of one object of each sort."""
    td = TensorDict(loc=torch.zeros(2), scale=torch.ones(2), batch_size=[2])
    module = nn.TensorDictModule(torch.nn.Tanh(), ["obs"], ["loc"])
    sampler = nn.ProbabilisticTensorDictModule(["loc"], ["action"])
    objects = [
        td,
        tensordict.lazy_stack([td, td]),
        Step(torch.zeros(1)),
        tensordict.NonTensorData("reach"),
        tensordict.NonTensorStack("reach", "push"),
        tensordict.MemoryMappedTensor.zeros(2),
        nn.TensorDictParams(td.clone()),
        module,
        sampler,
        nn.TensorDictSequential(module),
        nn.ProbabilisticTensorDictSequential(module, sampler),
        nn.CompositeDistribution(TensorDict(move=td), {"move": torch.distributions.Normal}),
    ]
    found = {type(value).__name__: set(dir(value)) for value in objects}
    # A dependent knows on which sort it may use a private name. The scan does not.
    private = {name for names in found.values() for name in names if name.startswith("_")}
    public = {sort: names - private for sort, names in found.items()}
    return public | {
        "any": {name for name in private | set(dir(td.consolidate())) if name[0] == "_"}
    }


@pytest.mark.parametrize("package", DEPENDENTS.values())
def test_no_name_is_missing(package, attributes, common_folder):
    record = common_folder / f"{package}.json"
    if IS_UPSTREAM:
        gc.disable()  # It would take more time than the parser.
        paths, used = scan(package)
        gc.enable()
        used = {name for name in used if not name.startswith("__")}
        members = [(sort, name) for sort, names in attributes.items() for name in names & used]
        record.write_text(json.dumps([sorted(filter(exists, paths)), sorted(members)]))
    paths, members = json.loads(record.read_text())
    assert paths and members
    missing = [path for path in paths if not exists(path)]
    missing += [f"{name} on {sort}" for sort, name in members if name not in attributes[sort]]
    assert not missing


@pytest.mark.skipif(IS_UPSTREAM, reason="It is about the reference's metadata.")
def test_pip_accepts_the_reference_wherever_it_accepts_a_recent_release():
    ours, refusing = importlib.metadata.version("tensordict"), set()
    for dependent in DEPENDENTS:
        for requirement in map(Requirement, importlib.metadata.requires(dependent)):
            if requirement.name == "tensordict" and ours not in requirement.specifier:
                refusing.add(dependent)
    assert refusing == {"verl"}  # It asks for 0.10 or earlier.
