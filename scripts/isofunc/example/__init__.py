"""The built-in example: a seeded simulation."""
