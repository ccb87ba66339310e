"""What tests, benchmarks and fuzzers share: a stand-in for Discord, and games played without it."""
