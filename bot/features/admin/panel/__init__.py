"""The private panel of settings. Each control changes only what it names."""
