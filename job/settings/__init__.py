"""The optional `pairwatch.yaml`, and the command options that override it."""
