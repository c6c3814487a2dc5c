requirement: pandas
text: The pandas library.
probe: import pandas
---
requirement: h5py
text: The h5py library.
probe: import h5py
---
requirement: tqdm
text: The tqdm library.
probe: import tqdm
---
requirement: fork
text: Processes can be started by forking, so that they inherit the functions which a check defines.
probe: |
  import multiprocessing
  multiprocessing.get_context("fork")
