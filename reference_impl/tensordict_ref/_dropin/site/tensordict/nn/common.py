from tensordict_ref.nn.common import *
