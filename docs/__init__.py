"""Makes these pages the package `initiative_manual`, so that Help can show them once installed."""
