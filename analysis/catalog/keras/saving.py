import _inert

register_keras_serializable = _inert.decorator_factory
load_model = _inert.unknown
