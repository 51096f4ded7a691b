import _inert

hf_hub_download = snapshot_download = _inert.some_str
HfApi = login = notebook_login = create_repo = upload_file = upload_folder = _inert.unknown


class PyTorchModelHubMixin:
    __complete__ = True
    __init_subclass__ = _inert.nothing
    from_pretrained = save_pretrained = push_to_hub = staticmethod(_inert.unknown)


ModelHubMixin = PyTorchModelHubMixin
