"""Expected failures. Their messages are written for the person who will read them."""


class DeckmateError(Exception):
    """Something went wrong, and the message says what and how to mend it."""


class ConfigError(DeckmateError):
    """The installation is not set up for what was asked."""


class InputError(DeckmateError):
    """A request or file cannot be used as it is, so trying it again will not help."""


class ModelError(DeckmateError):
    """The model could not be reached, or gave no usable answer."""


class TemporaryError(DeckmateError):
    """An outside service failed in a way that may pass."""


class NotYet(TemporaryError):
    """An outside service asked us to wait. Unlike a failure, this uses up no attempt."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds
