"""What stands in for torchvision's transforms and data sets."""
