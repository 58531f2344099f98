"""The parts of make_places.py: a module for each table, and one for each thing that they share."""
