from tensordict_ref.nn.distributions import *
