from ._dtypes import bfloat16, canonicalize_dtype, extended, issubdtype, prng_key, result_type
