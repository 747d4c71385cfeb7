"""Reading users' files: text, TOML, rule numbers and Python code."""
