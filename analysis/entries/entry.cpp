#include "analysis/entries/entry.h"

#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/reads.h"

namespace tensorls {
namespace {

// Tells most statements of a file apart, by what they bind or call.
std::uint64_t heading_hash(const Node& node, int depth = 2) {
  std::uint64_t hash = mix(static_cast<std::uint64_t>(node.kind), node.name.text_hash());
  if (depth == 0 || !node.name.empty()) return hash;
  for (const Node& child : node.children().first(std::min(node.child_count, 2U)))
    hash = mix(hash, heading_hash(child, depth - 1));
  return hash;
}

}  // namespace

Entry::Entry(Session& session, const Module& module, const Body& top_level, const std::string& watched_path,
             Detail detail, std::uint64_t step_limit)
    : collector(watched_path, detail),
      run(session, arena, mix(0, 0), step_limit),
      module_(module),
      top_level_(top_level) {
  run.observer = &collector;
}

Entry::Entry(const Entry& base, std::uint64_t step_limit)
    : collector(base.collector.path(), base.collector.detail()),
      run(base.run.session, arena, mix(0, base.depth_ + 1), step_limit, &base.run),
      module_(base.module_),
      top_level_(base.top_level_),
      depth_(base.depth_ + 1) {
  run.observer = &collector;
  run.muted = base.run.muted;
  run.caller_invented = true;
  if (run.session.reads != nullptr) run.world.heap.record_overlay_reads(run.session.reads->overlaid);
}

Value Entry::perform(FunctionRef<Value()> action) {
  if (run.abandoned) return {};
  const ActiveFrame frame(run, module_.object, module_.object, &top_level_);
  const Value result = guarded(run, action);
  const bool goes_on = run.alive;
  revive(run);
  return goes_on ? result : Value{};
}

void Entry::run_top_level() {
  const Scoped muted(run.muted, run.muted);
  std::unordered_map<std::uint64_t, std::uint64_t> counts;
  for (const Node& statement : top_level_.block().children()) {
    if (run.abandoned) break;
    // What a statement makes then keeps its identity when others are edited.
    const std::uint64_t heading = heading_hash(statement);
    run.world.reseed(mix(heading, counts[heading]++));
    const Value outcome = perform([&] {
      execute(run, statement);
      return Value::none();
    });
    // What follows the end of the program never runs.
    if (!outcome.present()) run.muted = 1;
  }
}

}  // namespace tensorls
