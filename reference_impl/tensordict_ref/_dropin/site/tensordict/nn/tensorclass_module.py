from tensordict_ref.nn.tensorclass_module import *
