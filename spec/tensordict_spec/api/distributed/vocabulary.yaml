fixture: ranks
text: "`dist` is `torch.distributed`. `sample(x)` is the data of a small batch, whose values follow from `x`."
code: |
  import torch.distributed as dist

  def sample(x):
      return {"obs": tensor([[1.0, 2.0], [3.0, 4.0]]) * x, "next": {"step": tensor([5, 6]) * x}}
---
fixture: checked
text: Checked transfers as they are by default, whatever the environment of the run says.
code: |
  import os
  os.environ.pop("TENSORDICT_CHECK_TRANSFERS", None)
---
fixture: unchecked
text: Turns checked transfers off, so that a rank may use plain torch.
code: |
  import os
  os.environ["TENSORDICT_CHECK_TRANSFERS"] = "0"
---
trait: rebuilds-locally
text: >-
  Another rank can rebuild one from its metadata without opening a connection. Upstream rebuilds a Redis
  store on the server at the default address, which no check may reach.
without: [store]
---
requirement: private-network
text: >-
  A network namespace in which only the loopback interface is up. The runner makes one for such
  cases. Where it cannot, they are skipped, unless `TDSPEC_OPEN_NETWORK=1` allows the machine's network.
probe: |
  import os, socket
  if os.environ.get("TDSPEC_OPEN_NETWORK") != "1":
      import fcntl, struct
      with socket.socket(socket.AF_UNIX) as handle:
          def is_up(name):  # 0x8913 is Linux's SIOCGIFFLAGS.
              return fcntl.ioctl(handle, 0x8913, struct.pack("40s", name.encode()))[16] & 1
          interfaces = [name for _, name in socket.if_nameindex() if is_up(name)]
      if interfaces != ["lo"]:
          raise RuntimeError(
              f"a listener would bind {interfaces}. Run in a network namespace with only lo up "
              "(unshare -rn), or set TDSPEC_OPEN_NETWORK=1"
          )
  os.environ.setdefault("UCX_TLS", "tcp,self")
  os.environ.setdefault("UCX_NET_DEVICES", "lo")
---
requirement: ucxx
text: The UCXX library.
probe: import ucxx
---
fixture: pipes
text: >-
  `run(coroutine)` runs one on the check's event loop. `connected(**options)` gives the two ends of a
  new pipe, and `through(sender, receiver, td, ...)` sends `td` and gives what arrives.
code: |
  import asyncio, socket
  from concurrent.futures import ThreadPoolExecutor
  from tensordict._ucxx import TensorDictPipe, TensorDictServer

  loop = asyncio.new_event_loop()

  def run(awaitable):
      return loop.run_until_complete(asyncio.wait_for(awaitable, 20))

  def together(*coroutines):
      async def gather():
          return await asyncio.gather(*coroutines)
      return run(gather())

  def free_port():
      with socket.create_server(("127.0.0.1", 0)) as server:
          return server.getsockname()[1]

  def connected(**options):
      port = free_port()
      return together(
          TensorDictPipe.listen(port, **options), TensorDictPipe.connect("127.0.0.1", port, **options)
      )[::-1]

  def through(sender, receiver, td, *args, **options):
      return together(sender.asend(td), receiver.arecv(*args, **options))[1]

  def sample(x):
      return {"obs": tensor([[1.0, 2.0], [3.0, 4.0]]) * x, "next": {"step": tensor([5, 6]) * x}}
