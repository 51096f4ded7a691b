from torch.jit import Final, _overload, _overload_method, export, ignore, is_scripting, unused
from torch._plumbing import unchanged as _copy_to_script_wrapper
