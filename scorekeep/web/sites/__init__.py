"""What answers the requests at each address. It knows nothing of sockets."""
