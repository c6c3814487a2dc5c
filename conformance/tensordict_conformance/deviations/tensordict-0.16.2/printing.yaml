format: 1
deviations:
- reason: '`prefix` is documented as a nested key, but a single string raises `TypeError`.'
  cases:
  - assert_close::string-prefix[dense]
  - assert_allclose_td::string-prefix[dense]
