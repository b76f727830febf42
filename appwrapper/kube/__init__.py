"""Talking to an API server: the client, reflectors, stores, work queues, the Lease and Events."""
