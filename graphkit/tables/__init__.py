"""From records to columnar tables: one row a post, merged, with users and links resolved."""
