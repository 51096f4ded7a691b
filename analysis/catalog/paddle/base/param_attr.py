from paddle._parameter import ParamAttr
