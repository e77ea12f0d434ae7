"""The parts of the showpiece: see make_showpiece.py."""
