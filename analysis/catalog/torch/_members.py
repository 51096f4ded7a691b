"""The members of Tensor that its class does not spell out, and what to say of those that do not exist."""

import tensorls as tl

# Methods that are the function of the same name in `torch`.
_FUNCTIONS = (
    "bincount", "cholesky", "cholesky_inverse", "cholesky_solve", "corrcoef", "cov", "cross", "dequantize",
    "det", "diagflat", "diff", "eig", "geqrf", "hardshrink", "hash_tensor", "histc", "histogram",
    "int_repr", "inverse", "is_conj", "is_distributed", "is_inference", "is_neg", "is_nonzero",
    "is_same_size", "is_signed", "istft", "kron", "logdet", "lstsq", "lu", "lu_solve", "matrix_exp",
    "matrix_power", "orgqr", "ormqr", "pinverse", "prelu", "q_per_channel_axis", "q_per_channel_scales",
    "q_per_channel_zero_points", "q_scale", "q_zero_point", "qr", "renorm", "slice_inverse", "slogdet",
    "smm", "solve", "sspaddmm", "stft", "svd", "symeig", "trace", "triangular_solve",
)
# Members that exist, in this release or a recent one, and are not described.
_UNDESCRIBED = (
    "apply_", "ccol_indices", "col_indices", "const_data_ptr", "crow_indices",
    "dense_dim", "dim_order", "grad_dtype", "index", "indices", "ipu", "is_coalesced", "is_ipu", "is_maia",
    "is_mkldnn", "is_mtia", "is_set_to", "is_sparse_csr", "is_vulkan", "map2_", "map_", "module_load",
    "mtia", "name", "names", "output_nr", "align_as", "align_to", "has_names", "refine_names", "rename",
    "rename_", "qscheme", "record_stream", "register_hook", "register_post_accumulate_grad_hook",
    "reinforce", "renorm_", "resize", "resize_as", "resize_as_sparse_", "retains_grad", "row_indices",
    "sparse_dim", "sparse_mask", "sparse_resize_", "sparse_resize_and_clear_", "storage", "storage_type",
    "to_mkldnn", "to_padded_tensor", "to_sparse_bsc", "to_sparse_bsr",
    "untyped_storage", "values", "volatile",
)
_HABITS = {
    "astype": ".to(dtype)",
    "cast": ".to(dtype)",
    "copy": ".clone()",
    "expand_dims": ".unsqueeze(dim)",
    "get_shape": ".shape",
    "rank": ".ndim",
    "fill": ".fill_(value)",
    "ptp": ".max() - .min()",
    "strides": ".stride()",
    "flat": ".flatten()",
    "at": "indexing, as in x[i] = value",
    "assign": ".copy_(value)",
    "stop_gradient": ".requires_grad",
    "place": ".device",
    "to_numpy": ".numpy()",
    "asnumpy": ".numpy()",
    "to_list": ".tolist()",
    "append": "torch.cat",
    "concatenate": "torch.cat",
}


def _is_installed(name):
    return tl.source_defines("torch/_C/__init__.pyi", "TensorBase", name) or tl.source_defines("torch/_tensor.py", "Tensor", name)


# Sharded tensors and FX proxies take the place of tensors without the code saying so.
_OF_STAND_INS = ("full_tensor", "to_local", "redistribute", "device_mesh", "placements", "node", "tracer")


def missing_member(self, name):
    import torch

    if name in _FUNCTIONS:
        return tl.bind(getattr(torch, name), self)
    # Code often hangs attributes of its own on tensors, above all private ones and on parameters.
    if name in _UNDESCRIBED or name in _OF_STAND_INS or name.startswith("_") or _is_installed(name):
        return tl.unknown()
    if name in _HABITS:
        tl.fail("unknown-member", "a torch tensor has no '{}'; use {}", name, _HABITS[name])
    members = tuple([member for member, _ in tl.slots(torch.Tensor)]) + _FUNCTIONS + _UNDESCRIBED
    nearest = tl.nearest(name, members)
    if nearest is not None:
        tl.fail("unknown-member", "a torch tensor has no '{}'; did you mean '{}'?", name, nearest)
    # Without a real caller, what was taken for a tensor may be another class with the same operators.
    if type(self) is torch.Tensor and not tl.caller_invented():
        tl.fail("unknown-member", "a torch tensor has no '{}'", name)
    return tl.unknown()
