"""What runs in the fuzzer's workers."""
