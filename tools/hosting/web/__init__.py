"""The scripts and styles that turn the replay page into the live page of a hosted match."""
