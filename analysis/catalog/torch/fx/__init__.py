from ._symbolic_trace import wrap
from .proxy import Proxy
