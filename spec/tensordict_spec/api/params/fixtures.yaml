fixture: networks
text: "`line`, a layer that computes `weight * x + bias`; `tied`, two layers with one weight; and `Renamed`, whose state-dict hooks rename its parameter."
code: |
  from torch import nn

  def line(weight, bias=0.0):
      layer = nn.Linear(1, 1)
      nn.init.constant_(layer.weight, weight)
      nn.init.constant_(layer.bias, bias)
      return layer

  def tied(weight):
      net = nn.Sequential(line(weight), line(weight))
      net[1].weight = net[0].weight
      return net

  class Renamed(nn.Module):
      def __init__(self, value):
          super().__init__()
          self.inner = nn.Parameter(tensor(value))

          def saving(module, state, prefix, *_):
              state[prefix + "outer"] = state.pop(prefix + "inner")

          def loading(module, state, prefix, *_):
              state[prefix + "inner"] = state.pop(prefix + "outer")

          self.register_state_dict_post_hook(saving)
          self.register_load_state_dict_pre_hook(loading)
