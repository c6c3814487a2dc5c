from tensordict_ref.nn.sequence import *
