from tensordict_ref.nn.cudagraphs import *
