format: 1
deviations:
- reason: With `max_tasks_per_child` the call hangs once the first worker retires. The docs say that a
    new one takes over.
  cases:
  - TensorDictBase.map::replaces-workers
  - TensorDictBase.map_iter::replaces-workers
