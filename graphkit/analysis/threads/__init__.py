"""Conversations: who replied to whom, and how each thread ended."""
