"""The exact matching solver behind every pairing system."""

from pairwatch.core.matching.feasibility import Obstacle, obstacle
from pairwatch.core.matching.tiers import Costs, best_matching

__all__ = ["Costs", "Obstacle", "best_matching", "obstacle"]
