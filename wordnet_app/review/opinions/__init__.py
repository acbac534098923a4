"""Second opinions: another person answers for a decided word, blind, and an owner settles any
difference.
"""
