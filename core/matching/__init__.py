"""The exact matching solver behind every pairing system."""

from pairwatch.core.matching.feasibility import Obstacle, obstacle
from pairwatch.core.matching.tiers import best_matching

__all__ = ["Obstacle", "best_matching", "obstacle"]
