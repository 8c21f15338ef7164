"""Who resolves problems, and who could resolve the next one."""
