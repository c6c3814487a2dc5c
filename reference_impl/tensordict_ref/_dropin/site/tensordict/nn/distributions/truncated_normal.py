from tensordict_ref.nn.distributions.truncated_normal import *
