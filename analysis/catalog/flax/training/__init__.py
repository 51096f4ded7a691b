from . import train_state
