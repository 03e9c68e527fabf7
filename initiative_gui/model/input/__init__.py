"""Typed text into edits: who, amounts, the table of verbs, and completion."""
