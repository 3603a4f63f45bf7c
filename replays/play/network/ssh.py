"""The asyncssh import and settings that the server and the client share."""

import warnings
from typing import Any

# cryptography warns of old algorithms that asyncssh offers, and that are never used here.
warnings.filterwarnings("ignore", module=r"asyncssh\.")

import asyncssh as asyncssh  # noqa: E402

SUBSYSTEM = "moviola"
LOGIN_SECONDS = 10
KEY_PROMPT_SECONDS = 120  # a first-time `ssh` guest compares the host's key before logging in

OPTIONS: dict[str, Any] = {
    "config": None,  # ignore the user's own SSH configuration
    "gss_host": None,
    "x509_trusted_certs": None,
    "compression_algs": None,
    "login_timeout": KEY_PROMPT_SECONDS,
    "keepalive_interval": 5,
    "keepalive_count_max": 3,
}

CONNECTION_ERRORS = (OSError, asyncssh.Error)
"""What a dropped connection can raise."""
