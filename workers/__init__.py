"""The state machine and its Celery tasks. Nothing here knows Slack."""
