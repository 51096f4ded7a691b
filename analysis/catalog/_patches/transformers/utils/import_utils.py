import _inert
import tensorls as tl

requires = _inert.decorator_factory
requires_backends = _inert.nothing
define_import_structure = _inert.unknown
PACKAGE_DISTRIBUTION_MAPPING = {}


def is_torch_available():
    return True


def _runs_eagerly(*args):
    return tl.assumed(False)


is_tracing = is_torchdynamo_compiling = is_torchdynamo_exporting = is_torch_fx_proxy = _runs_eagerly


def _is_on_other_hardware(*args, **options):
    return tl.assumed(False)


is_torch_npu_available = is_torch_xpu_available = is_torch_mlu_available = _is_on_other_hardware
is_torch_hpu_available = is_torch_xla_available = is_torch_musa_available = _is_on_other_hardware
