"""
Shapes and indexing
===================

Shape operations act on the batch dimensions of a tensordict, and leave the rest of each entry
alone. We use them to turn four weeks of readings from three weather stations into daily profiles,
and then into shuffled training windows.
"""

# %%
# Two batch dimensions
# --------------------
# The batch size is ``[station, hour]``. The wind has a further dimension, which nothing below
# has to know about.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict

torch.manual_seed(0)
stations = ["coast", "valley", "summit"]
hour = torch.arange(28 * 24).expand(3, -1)
level, swing = torch.tensor([[16.0, 18.0, 6.0], [2.0, 7.0, 4.0]])[..., None]
readings = TensorDict(
    hour=hour.clone(),
    celsius=level + swing * torch.cos((hour - 15) * torch.pi / 12) + torch.randn(3, 672),
    wind=3 * torch.randn(3, 672, 2),
    batch_size=[3, 672],
    names=["station", "hour"],
)
readings["celsius"][torch.rand(3, 672) < 0.02] = -99  # How the sensor reports a fault.

# %%
# Indices mean what they do for a tensor of that shape. Note that ``...`` stands for batch
# dimensions only: ``readings[..., -1]`` is the last hour, not the last component of the wind.
for text, part in {
    "[1]": readings[1],
    "[..., -1]": readings[..., -1],
    "[:, 12::24]": readings[:, 12::24],
    "[[0, 2], :48]": readings[[0, 2], :48],
}.items():
    print(f"{text:14} batch {list(part.batch_size)!s:8} wind {list(part['wind'].shape)}")

# %%
# Write through an index
# ----------------------
# Assigning to an index writes every entry of the value. Here each faulty reading takes the
# temperature and wind of the last good one, which :meth:`~tensordict.TensorDictBase.gather` looks
# up along the hours. Faults before the first good reading take that one.
faulty = readings["celsius"] == -99
first_good = (~faulty).int().argmax(dim=1, keepdim=True)
last_good = torch.where(faulty, first_good, hour).cummax(dim=1).values
readings[faulty] = readings.exclude("hour").gather(1, last_good)[faulty]
print(f"{faulty.sum()} readings mended; the lowest is now {readings['celsius'].min():.1f}")

# %%
# :meth:`~tensordict.TensorDictBase.set_at_` writes to a single entry. Say that the summit's wind
# gauge was frozen for the first six hours.
readings.set_at_("wind", torch.zeros(6, 2), (2, slice(0, 6)))

# %%
# :meth:`~tensordict.TensorDictBase.apply_` writes a function's results back, so on a slice it
# corrects just those rows. The coast's thermometer reads half a degree too high.
readings[0].select("celsius").apply_(lambda celsius: celsius - 0.5)

# %%
# To leave the data as it is, :meth:`~tensordict.TensorDictBase.where` builds a new tensordict. It
# keeps the rows where a mask is true, and takes the others from its second argument.
weather = readings.exclude("hour")
measured = weather.where(~faulty, float("nan"))
print(measured["celsius"].isnan().sum().item(), "readings left blank")

# %%
# Split a dimension, then reduce it
# ---------------------------------
# Hours become days by hours, without a copy. The mean over the days is a typical day.
by_day = weather.unflatten(1, (28, 24))
by_day.names = ["station", "day", "hour"]
mean, spread = by_day.mean(dim=1), by_day.std(dim=1)
print(by_day.batch_size, "->", mean.batch_size, mean.names)

fig, ax = plt.subplots(figsize=(7, 3.5), layout="constrained")
for name, middle, width in zip(stations, mean.unbind(0), spread.unbind(0)):
    ax.plot(middle["celsius"], label=name)
    ax.fill_between(range(24), (middle - width)["celsius"], (middle + width)["celsius"], alpha=0.2)
ax.set(xlabel="hour", ylabel="°C", title="A typical day, with one standard deviation")
ax.legend()
plt.show()

# %%
# Names follow their dimensions when you reorder them.
print(by_day.permute(1, 2, 0).names, by_day.transpose(0, 1).names)

# %%
# The other shape methods of a tensor work in the same way. Each changes the batch size, and the
# wind keeps its last dimension.
for text, part in {
    "reshape(3, 4, -1)": weather.reshape(3, 4, -1),
    "view(-1)": weather.view(-1),
    "unsqueeze(-1)": weather.unsqueeze(-1),
    "[:1].squeeze(0)": weather[:1].squeeze(0),
    "repeat(2, 1)": weather.repeat(2, 1),
}.items():
    print(f"{text:18} batch {list(part.batch_size)!s:12} wind {list(part['wind'].shape)}")

# %%
# Windows for a forecaster
# ------------------------
# Hold out the last week first, so that no window crosses into it. A two-dimensional index then
# cuts every window in one step, and ``flatten`` merges stations and windows into one dimension.
readings.names = None
train, test = readings.split([21 * 24, 7 * 24], dim=1)

starts = torch.arange(0, train.shape[1] - 30 + 1, 6)
windows = train[:, starts[:, None] + torch.arange(30)]
samples = windows.flatten(0, 1)
print(train.batch_size, "->", windows.batch_size, "->", samples.batch_size)

# %%
# A permutation shuffles all entries alike. Each minibatch splits into a day of history and the six
# hours to predict.
for minibatch in samples[torch.randperm(len(samples))].split(96):
    past, future = minibatch.split([24, 6], dim=1)
    assert (future["hour"][:, 0] == past["hour"][:, -1] + 1).all()
    print("past wind", list(past["wind"].shape), "future wind", list(future["wind"].shape))

# %%
# ``torch.cat`` undoes a split.
print(torch.cat([train, test], dim=1).batch_size)
