format: 1
deviations:
- reason: A locked TensorDictParams refuses an indexed write, which only copies into its entries.
  cases:
  - locking::allows[params]
- reason: Assigning is_locked on a TensorDictParams does not reach nested tensordicts, as lock_ does.
  cases:
  - TensorDictBase.is_locked::assigns[params]
