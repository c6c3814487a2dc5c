from tensordict_ref.persistent import *
