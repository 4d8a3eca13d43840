"""What a notebook shows, and the files that `save` writes."""
