import _inert
from _launchers import Launcher


class Accelerator(Launcher):
    prepare_model = prepare_optimizer = prepare_data_loader = prepare_scheduler = Launcher.prepare
    wait_for_everyone = save_state = load_state = save_model = init_trackers = end_training = _inert.nothing
    clip_grad_norm_ = gather = gather_for_metrics = _inert.unknown
    unwrap_model = staticmethod(_inert.unchanged)

    def accumulate(self, *models):
        return _inert.Context()

    no_sync = main_process_first = accumulate
