from . import lr_scheduler, swa_utils
from ._algorithms import *
from .optimizer import Optimizer
