from paddle._parameter import EagerParamBase
