#include "analysis/interpreter/natives.h"

#include <unordered_map>

#include "analysis/builtins/primitives.h"
#include "analysis/dialects/constructs.h"
#include "analysis/dialects/torchscript/natives.h"
#include "analysis/rules/natives.h"

namespace tensorls {

const Native* find_native(Name name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Native*> natives;
    const std::vector<NativeTable> own = {protocol_natives(),    shortcut_natives(),  knowledge_natives(),
                                          environment_natives(), construct_natives(), torchscript_natives()};
    for (const std::vector<NativeTable>& tables : {own, builtin_natives(), rule_natives()}) {
      for (const NativeTable& table : tables) {
        for (const Native& native : table) natives.emplace(native.name, &native);
      }
    }
    return natives;
  }();
  const auto found = by_name.find(name.text());
  return found != by_name.end() ? found->second : nullptr;
}

}  // namespace tensorls
