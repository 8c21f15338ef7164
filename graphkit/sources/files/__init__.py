"""Files, folders and archives, cut into JSON values, table rows and pages. Nothing here knows a forum."""
