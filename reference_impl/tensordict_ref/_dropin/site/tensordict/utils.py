from tensordict_ref.utils import *
