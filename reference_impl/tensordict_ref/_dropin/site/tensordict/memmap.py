from tensordict_ref.memmap import *
