"""Everything that exists only to open the work that versions 0.1 and 0.2 stored."""
