@command
