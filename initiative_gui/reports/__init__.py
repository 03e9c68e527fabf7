"""A round or a fight as a document. No Qt."""
