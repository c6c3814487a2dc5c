from tensordict_ref.nn.ensemble import *
