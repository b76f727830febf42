"""A Kubernetes controller for AppWrapper v1beta2. The modules are internal; docs/reference/api.md says what is public."""
