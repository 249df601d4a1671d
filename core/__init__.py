"""Settings, storage, the model client and the vocabulary that every layer shares."""
