"""The parts of the maps and charts, as SVG."""
