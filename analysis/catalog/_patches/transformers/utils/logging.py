import logging

import _inert

get_logger = logging.getLogger
set_verbosity = set_verbosity_info = set_verbosity_warning = set_verbosity_error = _inert.nothing
