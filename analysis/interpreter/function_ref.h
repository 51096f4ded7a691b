#pragma once

#include <type_traits>
#include <utility>

namespace tensorls {

template <typename Signature>
class FunctionRef;

// A callable that is only borrowed, so passing one allocates nothing.
template <typename Result, typename... Parameters>
class FunctionRef<Result(Parameters...)> {
 public:
  template <typename Callable>
    requires(!std::is_same_v<Callable, FunctionRef>)
  FunctionRef(const Callable& callable)
      : callable_(&callable), invoke_([](const void* target, Parameters... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Parameters>(arguments)...);
        }) {}

  Result operator()(Parameters... arguments) const {
    return invoke_(callable_, std::forward<Parameters>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Parameters...);
};

}  // namespace tensorls
