"""What words mean, whoever says them."""
