"""Judging move lists, and calling, recording and explaining someone's function."""
