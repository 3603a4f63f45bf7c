"""asyncssh, as both sides use it."""

import warnings
from typing import Any

# cryptography warns of old algorithms that asyncssh offers, and that are never used here.
warnings.filterwarnings("ignore", module=r"asyncssh\.")

import asyncssh as asyncssh  # noqa: E402

SUBSYSTEM = "moviola"
LOGIN_SECONDS = 10

OPTIONS: dict[str, Any] = {
    "config": None,  # the user's own SSH settings are for other things
    "gss_host": None,
    "x509_trusted_certs": None,
    "compression_algs": None,
    "login_timeout": LOGIN_SECONDS,
    "keepalive_interval": 5,
    "keepalive_count_max": 3,
}

BROKEN = (OSError, asyncssh.Error)
"""What a line that drops can raise."""
