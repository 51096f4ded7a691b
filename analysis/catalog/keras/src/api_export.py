import _inert

keras_export = _inert.decorator_factory
