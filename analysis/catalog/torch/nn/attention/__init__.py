from torch._plumbing import Inert as sdpa_kernel
