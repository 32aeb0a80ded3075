"""Each viewer's link."""

import secrets

_TOKEN_BYTES = 16


def fresh_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)
