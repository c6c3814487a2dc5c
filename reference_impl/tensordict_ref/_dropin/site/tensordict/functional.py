from tensordict_ref.functional import *
