"""The decision for one AppWrapper. It is pure: it does no I/O and reads no clock. Start at `machine.decide`."""
