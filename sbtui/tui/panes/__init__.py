"""What a tab is, and the tabs other than Chat and Workforces."""
