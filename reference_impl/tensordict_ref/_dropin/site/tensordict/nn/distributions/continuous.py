from tensordict_ref.nn.distributions.continuous import *
