from tensordict_ref.nn import *

from . import distributions as distributions
