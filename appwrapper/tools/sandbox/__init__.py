"""The sandbox is a real cluster on loopback, without containers or root. See docs/reference/sandbox.md."""
