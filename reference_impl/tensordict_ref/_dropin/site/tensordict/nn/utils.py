from tensordict_ref.nn.utils import *
