"""The files in a Vega event folder, and the TRF that Vega imports."""
