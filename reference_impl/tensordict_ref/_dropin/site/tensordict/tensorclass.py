from tensordict_ref.tensorclass import *
