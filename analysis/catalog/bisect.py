def bisect_left(a, x, lo=0, hi=None, *, key=None):
    return lo + sum([(item if key is None else key(item)) < x for item in a[lo:hi]])


def bisect_right(a, x, lo=0, hi=None, *, key=None):
    return lo + sum([(item if key is None else key(item)) <= x for item in a[lo:hi]])


bisect = bisect_right
