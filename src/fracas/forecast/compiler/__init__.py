"""The third reading of a rule: its enumeration, remembered as rows that a kernel can play."""
