from torch._plumbing import Inert as record_function
