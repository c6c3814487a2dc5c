from tensordict_ref.nn.params import *
