"""Evidence from the isoforms' proteins."""
