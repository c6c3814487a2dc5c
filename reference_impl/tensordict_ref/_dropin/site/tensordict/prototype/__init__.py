from tensordict_ref.prototype import *
