#include "analysis/dialects/torchscript/natives.h"

#include "analysis/dialects/torchscript/compiler.h"
#include "analysis/interpreter/faults.h"

namespace tensorls {
namespace {

// tl.check_torchscript(function, class or module)
Value check_torchscript(Run& run, const Arguments& arguments) {
  const Frame* caller = calling_frame(run);
  const bool is_users = caller != nullptr && caller->is_users() && caller->node != nullptr;
  if (is_users && run.observer != nullptr && run.muted == 0 && run.open_alternatives == 0 &&
      run.handlers.empty())
    torchscript::Compiler(run, caller->place()).compile(arguments[0]);
  return Value::none();
}

constexpr Native kNatives[] = {{"check_torchscript", check_torchscript, 1, Native::kTakesChoices}};

}  // namespace

NativeTable torchscript_natives() { return kNatives; }

}  // namespace tensorls
