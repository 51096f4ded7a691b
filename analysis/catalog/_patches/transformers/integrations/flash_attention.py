def flash_attention_forward(module, query, key, value, *args, **options):
    return query.new_empty((query.shape[0], query.shape[2], query.shape[1], value.shape[3])), None
