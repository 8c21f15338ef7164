"""Discourse's topics and posts, in every form in which people save them."""
