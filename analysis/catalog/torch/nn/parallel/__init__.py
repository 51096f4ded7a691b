from .data_parallel import DataParallel
from .distributed import DistributedDataParallel
