"""The prediction methods: training labels in, isoform scores out."""
