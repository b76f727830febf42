"""The controller's `config.yaml`: its schema, its defaults and its loading."""
