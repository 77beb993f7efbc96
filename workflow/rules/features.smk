# features
