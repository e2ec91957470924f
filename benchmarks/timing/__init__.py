"""The parts of benchmarks/speed.py. Each job yields one `Sample` after another."""
