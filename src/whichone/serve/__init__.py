"""HTTP and its pages, MCP, and the Home Assistant agent. Each needs an extra of its own."""
