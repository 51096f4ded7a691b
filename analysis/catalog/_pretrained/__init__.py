"""What `from_pretrained` gives when nothing may be downloaded."""
