from jax import sharding as _sharding


def shard_map(f, mesh, in_specs, out_specs, check_rep=True, **options):
    return _sharding.shard_map(f, mesh=mesh, in_specs=in_specs, out_specs=out_specs)
