"""From words typed without quotes to the options and arguments of a command."""
