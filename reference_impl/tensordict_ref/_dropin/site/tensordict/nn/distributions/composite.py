from tensordict_ref.nn.distributions.composite import *
