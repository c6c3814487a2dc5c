"""tdhook, which wraps a network in modules that change their keys while hooks are in place."""

import pytest
import torch
from tdhook.attribution import IntegratedGradients, Saliency
from tdhook.latent import ActivationCaching
from tensordict import TensorDict
from torch import nn


@pytest.fixture
def network():
    return nn.Sequential(nn.Linear(3, 5), nn.Tanh(), nn.Linear(5, 2))


def second_output(outputs, _):
    return outputs.select("output").apply(lambda leaf: leaf[..., 1])


@pytest.mark.parametrize("method", [Saliency, IntegratedGradients])
def test_attribution(same, network, method):
    data = TensorDict(input=torch.randn(4, 3), baseline={"input": torch.randn(4, 3)}, batch_size=4)
    with method(init_attr_targets=second_output).prepare(network) as hooked:
        same(result=hooked(data), keys=[hooked.in_keys, hooked.out_keys])


def test_activations(same, network):
    with ActivationCaching(r"\d").prepare(network) as hooked:
        same(result=hooked(TensorDict(input=torch.randn(4, 3), batch_size=4)), keys=hooked.out_keys)
