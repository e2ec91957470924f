"""What only the playground page calls. The page holds the scene, and sends it with each call."""
