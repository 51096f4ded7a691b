#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "grammar/syntax_tree.h"

namespace tensorls {

class ModuleLoader;

struct PlanRequest {
  // Exactly one expression, give or take white space, is evaluated as such. Any other range grows to whole
  // statements; an empty one means its line.
  ByteRange selection;
  // Either of these asks for invented inputs, even where there is a real caller.
  std::map<std::string, std::int64_t> sizes;  // B=4, n_embd=64.
  std::map<std::string, std::string> inputs;  // A Python expression for a parameter, or for `self`.
};

struct InventedInput {
  std::string name;
  std::string expression;  // Python. It may use the file's globals, earlier inputs, sizes and `invent`.

  friend bool operator==(const InventedInput&, const InventedInput&) = default;
};

struct ShownName {
  std::string text;  // A variable, or an attribute of one.
  ByteRange range;
};

// One way to arrive at the selection.
struct Route {
  enum class Caller : std::uint8_t { TopLevel, Importer, Invented };

  Caller caller = Caller::TopLevel;
  std::string path;    // The script that is run: the file itself, or one that imports it.
  std::string source;  // Its text, with the statements that need not run blanked out in place.
  bool is_main = true;
  // The rest is for an invented caller, which runs after the script.
  std::vector<InventedInput> inputs;
  std::string call;
  std::string framework;  // Whose tensors `invent` makes. Empty for plain Python.
  std::map<std::string, std::int64_t> sizes;
};

struct Plan {
  std::string failure;  // Why nothing can run, as a sentence. The rest then means nothing.
  std::string path;
  std::string source;  // The whole file as plain Python, with its lines and columns unchanged.
  std::string module_name;
  std::string import_root;  // The folder under which it has that name.

  ByteRange selection;
  std::uint32_t first_line = 0;  // Both count from 1.
  std::uint32_t last_line = 0;
  bool is_expression = false;
  std::vector<ShownName> names;  // What the selection binds or changes.

  // Those that will be imported, of "torch", "jax", "tensorflow", "paddle" and "numpy", in that order.
  std::vector<std::string> frameworks;
  std::vector<Route> routes;           // The worker tries each in turn, until one arrives.
  std::vector<std::string> requested;  // The sizes and inputs that the person set.
  // Of the code in this file that the selection depends on. Comments and positions play no part.
  std::uint64_t fingerprint = 0;
};

// Runs no user code. Needs a stack of Workspace::kStackBytes.
Plan make_plan(ModuleLoader& loader, const SyntaxTree& file, const PlanRequest& request,
               const std::stop_token& cancel = {});

}  // namespace tensorls
