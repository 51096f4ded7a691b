#include "analysis/interpreter/natives.h"

#include <vector>

#include "analysis/builtins/primitives.h"
#include "analysis/dialects/constructs.h"
#include "analysis/dialects/torchscript/natives.h"
#include "analysis/rules/natives.h"

namespace tensorls {

const Native* find_native(Name name) {
  static const auto by_id = [] {
    std::vector<const Native*> natives;
    const std::vector<NativeTable> own = {protocol_natives(),    shortcut_natives(),  knowledge_natives(),
                                          environment_natives(), construct_natives(), torchscript_natives()};
    for (const std::vector<NativeTable>& tables : {own, builtin_natives(), rule_natives()}) {
      for (const NativeTable& table : tables) {
        for (const Native& native : table) {
          const std::uint32_t id = Name(native.name).id();
          if (id >= natives.size()) natives.resize(id + 1);
          if (natives[id] == nullptr) natives[id] = &native;
        }
      }
    }
    return natives;
  }();
  return name.id() < by_id.size() ? by_id[name.id()] : nullptr;
}

}  // namespace tensorls
