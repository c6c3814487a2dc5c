format: 1
deviations:
- reason: The docs say that a datetime column becomes int64 nanoseconds. One with a time zone stays an
    array of objects.
  cases:
  - from_pandas::time-zones
- reason: The docs say that a nested tensorclass becomes a column of objects. A subclass of TensorClass
    raises instead.
  cases:
  - TensorDictBase.to_pandas::subclass-rows
- reason: The docs make each element along the first batch dimension a sample. A second batch dimension
    raises AttributeError.
  cases:
  - TensorDictBase.to_mds::more-dimensions
- reason: The docs allow None after the first sample. In a column of strings it raises AttributeError.
  cases:
  - TensorDictBase.to_mds::none
- reason: The docs promise ValueError for an empty tensordict. One without entries gives a dataset whose
    samples cannot be read.
  cases:
  - TensorDictBase.to_mds::empty
