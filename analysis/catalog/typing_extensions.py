from typing import *

import _inert

deprecated = _inert.decorator_factory
