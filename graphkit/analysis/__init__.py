"""Analyses. Each is a pure, seeded function from tables to tables, run once when a graph is built."""
