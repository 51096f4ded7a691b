from torch.compiler import OptimizedModule
