# Type checkers do not run `__init__.py`. This file and the others here, which Python never
# imports, show them the public modules.
from tensordict_ref import *

from . import base as base
from . import functional as functional
from . import nn as nn
from . import utils as utils
