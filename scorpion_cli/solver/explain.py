"""Moved."""

from scorpion_cli.solver.knots import Knot as Knot  # SHIM
from scorpion_cli.solver.knots import find_knot as find_knot  # SHIM
from scorpion_cli.solver.knots import has_knot as has_knot  # SHIM
