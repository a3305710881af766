"""Whole steps, from config to published folder. The commands and Python users share them."""
