fixture: networks
text: "`line`, a layer that computes `weight * x + bias`; `tied`, two layers with one weight; and `Percent`, whose state-dict hooks scale its parameter by 100."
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

  class Percent(nn.Module):
      def __init__(self, value):
          super().__init__()
          self.gain = nn.Parameter(tensor(value))

          def saving(module, state, prefix, *_):
              state[prefix + "gain"] = state[prefix + "gain"] * 100

          def loading(module, state, prefix, *_):
              state[prefix + "gain"] = state[prefix + "gain"] / 100

          self.register_state_dict_post_hook(saving)
          self.register_load_state_dict_pre_hook(loading)
