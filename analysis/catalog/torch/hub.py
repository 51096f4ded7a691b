import tensorls as tl
from torch._plumbing import do_nothing as download_url_to_file
from torch._plumbing import do_nothing as set_dir


@tl.forwards
def load_state_dict_from_url(url, *args, **options):
    return tl.unknown()


def get_dir():
    return tl.some_str()
