from tensordict_ref.nn.functional_modules import *
