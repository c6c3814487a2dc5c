# What 0.16 has mended.
format: 2
explanations:
  - verdict: open
    reason: Before edition 0.16, a value with no batch dimensions need not be repeated over the rows of an index.
    operations: ["__setitem__::element-to-*"]
    aspects: [raises]
    it: {facts: [unchanged], shows: ^RuntimeError. indexed destination}
    other: {facts: [returns, like-torch, sound]}
