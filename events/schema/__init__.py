"""The schema of an event class, which comes from its annotations, and the check of an event against it."""
