from tensordict_ref.tensordict import *
