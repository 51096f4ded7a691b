from torch._plumbing import Inert, do_nothing

sdp_kernel = Inert
enable_flash_sdp = enable_math_sdp = enable_mem_efficient_sdp = enable_cudnn_sdp = do_nothing
