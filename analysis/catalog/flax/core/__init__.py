from .frozen_dict import FrozenDict, freeze, unfreeze
