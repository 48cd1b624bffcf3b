"""Strength under the Thurstone-Mosteller model: priors from ratings, posteriors from games."""
