from tensordict_ref.nn.probabilistic import *
