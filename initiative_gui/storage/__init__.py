"""Session files, bundled tables, the library and importers. No Qt."""
