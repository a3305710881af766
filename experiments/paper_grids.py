"""The grids of the ULSTSVM paper, as a config writes them."""

GRID = {"sigma": "10^-7..10^7", "C": "2^-7..2^7"}
ROBUST_GRID = GRID | {"radius": "0..0.1 step 0.01"}
