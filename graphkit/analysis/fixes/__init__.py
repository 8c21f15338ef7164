"""What the fix was: each post's remedy, and the remedies that recur in a family. See docs/fixes.md."""
