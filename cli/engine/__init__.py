"""`pairwatch-engine`: pairwatch behind the command lines of JaVaFo, bbpPairings and Vega."""
