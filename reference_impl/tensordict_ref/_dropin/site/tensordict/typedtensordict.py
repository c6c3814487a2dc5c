from tensordict_ref.typedtensordict import *
