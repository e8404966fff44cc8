"""What earlier releases stored, brought up to date. Nothing else knows their formats."""
