"""
Compile and export
==================

Keys and batch sizes matter while you write a program, and need not cost anything when it runs.
We compile a step of a simulation and see that only tensor operations are left, then export its
controller as a file that runs without tensordict.
"""

# %%
# A controller and a simulation
# -----------------------------
# The controller pushes a cart towards a goal, with a limited force.
import io

import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict
from tensordict.nn import TensorDictModule, TensorDictSequential
from torch import nn

torch.manual_seed(0)
gains = nn.Linear(2, 1, bias=False).requires_grad_(False)
gains.weight.copy_(torch.tensor([[4.0, -2.5]]))

controller = TensorDictSequential(
    TensorDictModule(
        lambda goal, position, speed: torch.cat([goal - position, speed], dim=-1),
        in_keys=["goal", ("cart", "position"), ("cart", "speed")],
        out_keys=["error"],
    ),
    TensorDictModule(nn.Sequential(gains, nn.Tanh()), ["error"], ["force"]),
    selected_out_keys=["force"],
)


def step(state):
    force = controller(state.copy())["force"]
    change = TensorDict(position=state["cart", "speed"], speed=force, batch_size=state.batch_size)
    return state.replace(cart=state["cart"] + change * 0.05)


def carts(count):
    cart = {"position": 2 * torch.randn(count, 1), "speed": torch.randn(count, 1)}
    return TensorDict(cart=cart, goal=torch.ones(count, 1), batch_size=[count])


# %%
# What the compiler sees
# ----------------------
# A compiler backend is a function from a graph to a callable. Ours notes the graph and runs it as
# it is; leave ``backend`` out to get fused kernels. With ``fullgraph=True``, anything that cannot
# be traced is an error.
graphs = []


def note(graph, inputs):
    graphs.append(graph)
    return graph.forward


compiled = torch.compile(step, backend=note, fullgraph=True)
start = carts(8)
assert (compiled(start) == step(start)).all()

calls = [node.target for node in graphs[0].graph.nodes if node.op.startswith("call")]
print([getattr(target, "__name__", target) for target in calls])

# %%
# No lookup, shape check or constructor is in that list. The compiler has turned them into guards:
# the graph serves for as long as the input has the same keys and shapes. So keep the keys fixed
# from step to step, as ``step`` does by giving the controller a copy.
states = [start]
for _ in range(160):
    states.append(compiled(states[-1]))
print(len(states) - 1, "steps,", len(graphs), "graph")

fig, ax = plt.subplots(figsize=(7, 3.2), layout="constrained")
ax.plot(0.05 * torch.arange(161), torch.stack(states)["cart", "position"][..., 0])
ax.axhline(1, color="0.5", linestyle="--")
ax.set(xlabel="time (s)", ylabel="position", title="Eight carts reach the goal")
plt.show()

# %%
# Export the controller
# ---------------------
# A :class:`~tensordict.nn.TensorDictSequential` also takes its inputs as keywords, with the parts
# of a path joined by ``_``, and then returns plain tensors. For a fixed batch size you can export
# it just so. To declare the batch dimension dynamic, torch needs a ``forward`` that names its
# arguments.


class Deployable(nn.Module):
    def __init__(self, controller):
        super().__init__()
        self.controller = controller

    def forward(self, goal, cart_position, cart_speed):
        return self.controller(goal=goal, cart_position=cart_position, cart_speed=cart_speed)


inputs = start.flatten_keys("_").to_dict()
any_batch = {name: {0: torch.export.Dim.DYNAMIC} for name in inputs}
program = torch.export.export(Deployable(controller), (), inputs, dynamic_shapes=any_batch)
print(program.graph_module.code.strip())

# %%
# The saved program holds the gains and these few operations. Whoever loads it needs only torch.
file = io.BytesIO()
torch.export.save(program, file)
file.seek(0)
deployed = torch.export.load(file).module()

fleet = carts(100)
force = deployed(**fleet.flatten_keys("_").to_dict())
torch.testing.assert_close(force, controller(fleet)["force"])
print(force.shape)
