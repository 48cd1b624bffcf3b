"""The data of the npm package brackets-manager."""
