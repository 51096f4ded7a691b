#include "analysis/previews/slice.h"

#include <algorithm>
#include <ranges>

#include "analysis/previews/call_customs.h"

namespace tensorls::previews {
namespace {

// Each level of nested loops doubles the work. Past this, all is kept.
constexpr std::size_t kMaxVisits = 200'000;

bool is_jump(const Statement& statement) {
  return statement.is(NodeKind::Break) || statement.is(NodeKind::Continue);
}

bool has_own_node(const Statement& statement, FunctionRef<bool(const Node&)> test) {
  bool found = false;
  for_each_own_node(*statement.node, [&](const Node& node) { found = found || test(node); });
  return found;
}

// Leaving these out would change what the rest of the function means.
bool shapes_its_scope(const Statement& statement) {
  return has_own_node(statement, [](const Node& node) {
    using enum NodeKind;
    return node.is(Global) || node.is(Nonlocal) || node.is(Yield) || node.is(YieldFrom);
  });
}

// Walks backwards with the variables and hidden states whose present values may still matter.
class Slicer {
 public:
  Slicer(Scope& scope, const Goal& goal) : scope_(scope), goal_(goal), is_seeded_(is_seeded()) {}

  StatementSet kept() {
    Names live;
    if (goal_.must_return) add_all(live, all_that_callers_see());
    add_reads(effects_of_reading(scope_, goal_.variables), live);
    block(scope_.block(), live);
    if (visits_ > kMaxVisits)
      for_each_in_scope(scope_.block(), [&](const Statement& each) { kept_.insert(&each); });
    return std::move(kept_);
  }

 private:
  // Without a seed any numbers are right, so earlier draws do not matter.
  bool is_seeded() const {
    const Program& program = scope_.program;
    return program.mentions("seed") || program.mentions("Seed") || program.mentions("rng_state") ||
           program.imports_seeding();
  }

  Names all_that_callers_see() const {
    Names names = generator_states(is_seeded_ ? kAllRandom : 0);
    names.insert({callers_objects(), modes(), files(), gradients()});
    for_each_in_scope(scope_.block(), [&](const Statement& statement) {
      const Effects& effects = scope_.effects_of(statement);
      for (const Names* changed : {&effects.changes, &effects.binds}) {
        for (const Name name : *changed) {
          if (!scope_.is_local(name) || scope_.is_parameter(name)) names.insert(name);
        }
      }
    });
    return names;
  }

  void add_reads(const Effects& effects, Names& live) const {
    add_all(live, effects.reads);
    add_all(live, effects.globals_read);
    for (const Name state : generator_states(is_seeded_ ? 0 : kAllRandom)) live.erase(state);
  }

  bool matters(const Effects& effects, const Names& live) {
    if (live.contains(every_variable()) && !(effects.binds.empty() && effects.changes.empty())) return true;
    if (std::ranges::any_of(effects.binds, [&](Name name) { return live.contains(name); })) return true;
    if (effects.changes.empty()) return false;
    const bool changes_callers =
        std::ranges::any_of(effects.changes, [&](Name object) { return scope_.is_callers(object); });
    if (changes_callers && live.contains(callers_objects())) return true;
    return std::ranges::any_of(live, [&](Name variable) {
      return std::ranges::any_of(scope_.reach(variable), [&](Name object) {
        return effects.changes.contains(object) || (changes_callers && scope_.is_callers(object));
      });
    });
  }

  void keep(const Statement& statement, Names& live) {
    kept_.insert(&statement);
    const Effects& effects = scope_.effects_of(statement);
    if (statement.blocks.empty() || statement.is_definition() || statement.is(NodeKind::With)) {
      for (const Name name : effects.replaces) live.erase(name);
    }
    add_reads(effects, live);
    live.insert(modes());
  }

  bool holds_target(const Statement& statement) const {
    return std::ranges::any_of(goal_.targets, [&](const Statement* each) { return statement.holds(*each); });
  }

  bool block(const Block& statements, Names& live) {
    bool keeps_any = false;
    for (const Statement* each : std::views::reverse(statements)) {
      statement(*each, live);
      keeps_any = keeps_any || kept_.contains(each);
    }
    return keeps_any;
  }

  void statement(const Statement& statement, Names& live) {
    if (++visits_ > kMaxVisits) return;
    const bool is_target = std::ranges::count(goal_.targets, &statement) > 0 ||
                           (statement.is_definition() && holds_target(statement));
    const Scoped whole(keeps_all_, keeps_all_ || is_target);
    if (statement.blocks.empty() || statement.is_definition()) return simple(statement, live);
    bool keeps_inner = false;
    if (statement.is_loop()) {
      keeps_inner = loop(statement, live);
    } else if (statement.is(NodeKind::With)) {
      keeps_inner = with(statement, live);
    } else if (statement.is(NodeKind::Try)) {
      keeps_inner = attempt(statement, live);
    } else {
      keeps_inner = arms(statement, live);
    }
    if (keeps_inner || keeps_all_ || matters(scope_.effects_of(statement), live)) keep(statement, live);
  }

  void simple(const Statement& statement, Names& live) {
    const bool leaves =
        statement.is(NodeKind::Return) || (statement.is(NodeKind::Raise) && goal_.must_return);
    const bool jumps = is_jump(statement) && after_jump_ != nullptr;
    if (jumps) add_all(live, *after_jump_);
    if (leaves && goal_.must_return) add_all(live, all_that_callers_see());
    // Modes matter exactly where something that is kept may follow.
    if (keeps_all_ || jumps || (leaves && live.contains(modes())) || kept_.contains(&statement) ||
        shapes_its_scope(statement) || matters(scope_.effects_of(statement), live))
      keep(statement, live);
  }

  bool arms(const Statement& statement, Names& live) {
    const Names after = live;
    if (statement.is(NodeKind::If) && statement.blocks.size() == 2) live.clear();
    bool keeps_any = false;
    for (const Block& arm : statement.blocks) {
      Names before = after;
      keeps_any = block(arm, before) || keeps_any;
      add_all(live, before);
    }
    return keeps_any;
  }

  // Any statement of the body may be the one that raises.
  bool attempt(const Statement& statement, Names& live) {
    const Names after = live;
    bool keeps_any = false;
    bool keeps_handler = false;
    for (const Block& clause : std::views::reverse(std::span(statement.blocks).subspan(1))) {
      Names before = live;
      const bool is_kept = block(clause, before);
      const bool is_finally = (*statement.node)[3].present() && &clause == &statement.blocks.back();
      keeps_handler = keeps_handler || (is_kept && !is_finally);
      keeps_any = keeps_any || is_kept;
      add_all(live, before);
    }
    const Names if_raised = live;
    const Block& body = statement.blocks.front();
    keeps_any = block(body, live) || keeps_any;
    const bool has_handlers = (*statement.node)[1].child_count > 0;
    const bool ends_inside =
        std::ranges::any_of(body, [&](const Statement* each) { return holds_target(*each); });
    if (keeps_handler || (keeps_any && has_handlers && !ends_inside)) {
      const Scoped whole(keeps_all_, true);
      block(body, live);
    }
    add_all(live, if_raised);
    return keeps_any;
  }

  // A tape or a profiler sees all that its block does, and `suppress` is a handler.
  bool with(const Statement& statement, Names& live) {
    const Effects& header = scope_.effects_of(statement);
    const Names after = live;
    const bool keeps_any = block(statement.blocks.front(), live);
    const auto is_live = [&](Name name) {
      return !is_hidden_state(name) && (live.contains(name) || after.contains(name));
    };
    const bool is_file = has_own_node(statement, [](const Node& node) { return node.name == "open"_name; });
    const bool records = !is_file && (std::ranges::any_of(header.binds, is_live) ||
                                      std::ranges::any_of(header.changes, is_live));
    const bool handles = keeps_any && has_own_node(statement, [](const Node& node) {
                           return node.name == "suppress"_name || node.name == "raises"_name;
                         });
    if (!records && !handles) return keeps_any;
    const Scoped whole(keeps_all_, true);
    add_all(live, after);
    return block(statement.blocks.front(), live);
  }

  bool loop(const Statement& statement, Names& live) {
    const Effects& header = scope_.effects_of(statement);
    bool is_kept = keeps_all_ || kept_.contains(&statement) || matters(header, live);
    if (statement.blocks.size() > 1) {
      Names before = live;
      is_kept = block(statement.blocks[1], before) || is_kept;
      add_all(live, before);
    }
    const bool has_one_pass = goal_.ends_at_target && !keeps_all_ &&
                              statement.holds(*goal_.targets.front()) &&
                              always_comes_to(statement, *goal_.targets.front());
    for (std::pair<std::size_t, bool> last{~std::size_t{0}, false};
         last != std::pair(live.size(), is_kept);) {
      last = {live.size(), is_kept};
      if (is_kept && !has_one_pass) add_reads(header, live);
      Names before = has_one_pass ? Names{} : live;
      const Scoped<const Names*> jumps(after_jump_, is_kept && !has_one_pass ? &live : nullptr);
      is_kept = block(statement.blocks.front(), before) || is_kept;
      for (const Name name : header.replaces) before.erase(name);
      add_all(live, before);
    }
    return is_kept;
  }

  Scope& scope_;
  const Goal& goal_;
  bool is_seeded_;
  StatementSet kept_;
  bool keeps_all_ = false;
  std::size_t visits_ = 0;
  const Names* after_jump_ = nullptr;  // Null unless the innermost loop is kept.
};

}  // namespace

void slice(Scope& scope, const Goal& goal, StatementSet& left_out) {
  const StatementSet kept = Slicer(scope, goal).kept();
  for_each_in_scope(scope.block(), [&](const Statement& statement) {
    // `from __future__` may follow nothing else.
    const bool is_docstring = statement.is(NodeKind::Docstring) && statement.parent == nullptr;
    if (!kept.contains(&statement) && !is_docstring) left_out.insert(&statement);
  });
}

bool always_comes_to(const Statement& outer, const Statement& statement) {
  for (const Statement* inner = &statement; inner != &outer; inner = inner->parent) {
    const Statement& parent = *inner->parent;
    const bool is_plain = &parent == &outer || parent.is(NodeKind::With) || parent.is(NodeKind::Try);
    if (!is_plain || std::ranges::count(parent.blocks.front(), inner) == 0) return false;
  }
  bool may_leave = false;
  for_each_in_scope(outer.blocks.front(), [&](const Statement& earlier) {
    const bool leaves = earlier.is(NodeKind::Return) || (outer.is_loop() && is_jump(earlier));
    may_leave = may_leave || (leaves && earlier.range.begin < statement.range.begin);
  });
  return !may_leave;
}

}  // namespace tensorls::previews
