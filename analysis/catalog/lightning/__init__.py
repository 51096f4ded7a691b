from . import pytorch
from .fabric import Fabric
from .pytorch import Callback, LightningDataModule, LightningModule, Trainer, seed_everything
