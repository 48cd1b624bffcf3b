"""The exact matching solver behind every pairing system."""

from pairwatch.core.pairing.matching.solver import Obstacle, best_matching, obstacle

__all__ = ["Obstacle", "best_matching", "obstacle"]
