"""The command line, the animation, and play by keyboard."""
