class Proxy:
    """No eager value is one."""
