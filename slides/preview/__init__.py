"""Pictures of slides, and PDFs."""
