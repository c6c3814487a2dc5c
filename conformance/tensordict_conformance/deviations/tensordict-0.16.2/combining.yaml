format: 1
deviations:
- reason: With tensorclass inputs the call fills `out` but returns another object. Plain torch returns
    `out`.
  cases:
  - stack::out[tensorclass]
  - cat::out[tensorclass]
  - torch.stack::out[tensorclass]
  - torch.cat::out[tensorclass]
