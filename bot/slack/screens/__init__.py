"""The Home's tabs and the forms, each beside what its buttons do."""
