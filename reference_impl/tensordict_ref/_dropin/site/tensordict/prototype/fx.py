from tensordict_ref.prototype.fx import *
