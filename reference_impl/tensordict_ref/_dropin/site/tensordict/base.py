from tensordict_ref.base import *
