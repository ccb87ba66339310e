"""Speed and memory, measured on the real process through the loopback stand-in. See docs/performance.md."""
