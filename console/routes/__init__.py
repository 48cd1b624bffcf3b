"""The console's pages. Each module here has a `blueprint`, which the app registers."""
