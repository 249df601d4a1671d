"""Typed answers from any OpenAI-compatible Chat Completions endpoint."""
