"""The few private functions that libraries call."""

import _inert

_get_tracing_state = _log_api_usage_once = _inert.nothing
