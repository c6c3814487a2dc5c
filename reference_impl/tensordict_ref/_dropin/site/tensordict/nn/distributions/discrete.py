from tensordict_ref.nn.distributions.discrete import *
