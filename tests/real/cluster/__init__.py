"""Making a cluster with real kubelets, through kind or in private Linux namespaces."""
