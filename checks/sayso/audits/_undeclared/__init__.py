"""What `undeclared-change` looks for under a description in prose."""
