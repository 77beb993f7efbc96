"""What the predictions say about splicing and function."""
