"""The screens for starting from nothing."""
