import _inert
from _launchers import Launcher, moved


class Fabric(Launcher):
    setup = setup_module = setup_optimizers = setup_dataloaders = Launcher.prepare
    barrier = log_dict = seed_everything = _inert.nothing

    def to_device(self, obj):
        return moved(obj, self.device)
