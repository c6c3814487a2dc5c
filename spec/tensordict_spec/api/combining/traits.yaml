trait: holds-stacks
text: An entry may be a lazy stack, or a stack of per-row objects.
without: [params]
