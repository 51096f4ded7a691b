from torch._plumbing import Inert as flags
from torch._plumbing import undecided as is_available
