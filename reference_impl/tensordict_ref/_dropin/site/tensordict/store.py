from tensordict_ref.store import *
