"""Playing a match at this machine: starting it, taking moves back, and line mode."""
