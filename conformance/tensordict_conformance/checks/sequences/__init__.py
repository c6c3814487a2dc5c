"""The law over sequences of calls. The fuzzer draws its calls from here too."""
