"""The `bgc` command. Only its command line is public; every module in here is private."""
