"""The operating system and the software versions that each question states."""
