// Loops are unrolled while that is affordable. What is left is summarised: the body runs until the state
// that it starts from covers the state that it leaves.

#include <algorithm>

#include "analysis/interpreter/control.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/graph_flow.h"
#include "analysis/interpreter/liveness.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"
#include "analysis/values/varying.h"

namespace tensorls {
namespace {

constexpr std::int64_t kMaxUnrolledPasses = 256;
constexpr std::int64_t kAlwaysUnrolled = 3;  // Summarising costs as much as this many passes.
constexpr std::size_t kManyItems = 6;
constexpr std::uint64_t kLoopSteps = 500'000;
constexpr std::uint64_t kRepeatingLoopSteps = 20'000;
constexpr std::size_t kMaxUndecidedExits = 3;
constexpr int kMaxWideningPasses = 5;

bool is_number(const Value& value) {
  return value.is_int() || value.is(Kind::Float) || value.is(Kind::AnyFloat);
}

// A variable that the body binds before it reads it has no effect on the next pass.
bool is_new_variable(const Heap::Change& change) {
  return !change.before.present() &&
         (change.object->layout == Layout::Scope || change.object->layout == Layout::Module);
}

bool is_list_content(const Heap::Change& change) {
  const Layout layout = change.object->layout;
  return change.name.empty() && (layout == Layout::List || layout == Layout::Generator) &&
         change.before.present();
}

// Whether a later pass may pick another layer or take another arm than the passes so far.
bool selects_by(const Node& node, Name counter) {
  if (node.is(NodeKind::Subscript) && !node[1].is(NodeKind::Slice) && mentions(node[1], counter)) return true;
  if (node.is(NodeKind::Compare) && node[0].is(NodeKind::Identifier) && node[0].name == counter) return true;
  return std::ranges::any_of(node.children(), [&](const Node& child) { return selects_by(child, counter); });
}

Value without_contents(World& world, const Object& object, const Value& content) {
  if (object.layout == Layout::Dict) return unknown_dict_items(world, unknown(world, Reason::Merged));
  if (content.is(Kind::Tuple)) return tuple(world, {gap(world, unknown(world, Reason::Merged))});
  return content;
}

class Loop {
 public:
  // `syntax` is a For, a While or a Clause.
  Loop(Run& run, const Node& syntax)
      : run_(run), world_(run.world), syntax_(syntax), base_(run.exits.size()), first_step_(run.steps) {}

  void pass(FunctionRef<void()> body) {
    const std::size_t base = run_.exits.size();
    body();
    if (!syntax_.is(NodeKind::Clause)) take_exits(run_, base, Exit::Type::Continue);
  }

  // A pass that also tells whether the loop is costly, and the pass left everything but numbers and its own
  // variables as it found them.
  bool pass_repeats(FunctionRef<void()> body) {
    const Snapshot before = take_snapshot(run_);
    pass(body);
    const auto same = [&](const Heap::Change& change) {
      const Value now = world_.heap.current(change);
      return is_new_variable(change) || (is_number(change.before) && is_number(now)) ||
             equivalent(world_, change.before, now);
    };
    const bool repeats =
        steps() > kRepeatingLoopSteps && std::ranges::all_of(world_.heap.changes_since(before.mark), same);
    release(run_, before);
    return repeats;
  }

  // `count` passes that differ only in a number.
  void unroll(std::int64_t count, bool may_stop_early, FunctionRef<void(const Value& index)> body) {
    for (std::int64_t index = 0; index < count && run_.alive; ++index) {
      const auto this_pass = [&] { body(Value::number(index)); };
      bool repeats = false;
      if (may_stop_early && count - index - 1 > kAlwaysUnrolled) {
        repeats = pass_repeats(this_pass);
      } else {
        pass(this_pass);
      }
      const std::int64_t left = count - index - 1;
      if (left > kAlwaysUnrolled && (repeats || count > kMaxUnrolledPasses || is_over_budget())) {
        const auto later_pass = [&] {
          const Value skipped = fresh_size(world_);
          assume(world_, compare_sizes(world_, Operator::Less, skipped, Value::number(left)));
          body(add(world_, skipped, Value::number(index + 1)));
        };
        return repeats ? summarise(later_pass, Value::number(left)) : repeat(Value::number(left), later_pass);
      }
    }
  }

  // `count` passes, which is not a small constant.
  void repeat(Value count, FunctionRef<void()> body) {
    if (!run_.alive) return;
    const Value runs = compare_sizes(world_, Operator::Greater, count, Value::number(0));
    if (runs.is_false() && runs.provenance() != Provenance::Invented) return;
    if (runs.is_true() || world_.inputs_invented) {
      pass(body);
      count = subtract(world_, count, Value::number(1));
    }
    summarise(body, count);
  }

  // Any number of passes, none included. `count` says how many, if that is known.
  void summarise(FunctionRef<void()> body, const Value& count) {
    if (!run_.alive) return;
    const Scoped open(run_.open_branches, run_.open_branches + 1);
    const std::uint32_t since = world_.next_order();
    Heap::Mark start;
    std::vector<Growth> growths;
    for (int round = 0; round <= kMaxWideningPasses; ++round) {
      run_.count_fork();
      const std::size_t exits = run_.exits.size();
      const std::uint64_t misses = run_.missing_attributes;
      const Snapshot head = take_snapshot(run_);
      if (round == 0) start = head.mark;
      assume(world_, undecided(world_));
      pass(body);
      if (!run_.alive) restore(run_, head);
      const Heap::Changes changes = world_.heap.changes_since(head.mark);
      release(run_, head);
      world_.assumptions = head.assumptions;
      track_growth(changes, round == 0, growths);
      if (!run_.alive) break;
      // An early exit shows the state at the start of its pass, which must then cover everything.
      const Round done{head.mark,
                       start,
                       since,
                       run_.exits.size() == exits,
                       run_.missing_attributes == misses,
                       round + 1 >= kMaxWideningPasses};
      if (widen(changes, done)) break;
    }
    if (count.present() && run_.alive && run_.exits.size() == base_) fix_lengths(growths, count);
  }

  bool is_over_budget() const {
    return steps() > kLoopSteps || run_.exits.size() > base_ + kMaxUndecidedExits;
  }

  bool may_have_left() const {
    return std::ranges::any_of(std::span(run_.exits).subspan(std::min(base_, run_.exits.size())),
                               [](const Exit& exit) { return exit.type != Exit::Type::Raise; });
  }

  void finish(const Node& otherwise) {
    if (run_.alive) execute(run_, otherwise);
    take_exits(run_, base_, Exit::Type::Break);
  }

 private:
  // A list to which every pass adds the same number of items.
  struct Growth {
    const Object* list;
    std::int64_t items_before;
    std::int64_t added;
  };

  // One run of the body of a summarised loop.
  struct Round {
    Heap::Mark head;
    Heap::Mark loop_start;
    std::uint32_t since;  // The order of the loop's first symbol.
    bool has_no_exit;
    bool missed_no_attribute;
    bool gives_up;
  };

  std::uint64_t steps() const { return run_.steps - first_step_; }

  void track_growth(const Heap::Changes& changes, bool is_first_round, std::vector<Growth>& growths) {
    std::vector<Growth> steady;
    for (const Heap::Change& change : changes) {
      if (!is_list_content(change)) continue;
      const Value added =
          subtract(world_, length_of(world_, world_.heap.current(change)), length_of(world_, change.before));
      if (!added.is(Kind::Int) || added.integer <= 0) continue;
      const auto known = std::ranges::find(growths, change.object, &Growth::list);
      if (is_first_round && change.before.sequence->exact()) {
        steady.push_back({change.object, change.before.sequence->size, added.integer});
      } else if (known != growths.end() && known->added == added.integer) {
        steady.push_back(*known);
      }
    }
    growths = std::move(steady);
  }

  void fix_lengths(const std::vector<Growth>& growths, const Value& count) {
    for (const Growth& growth : growths) {
      const Value content = world_.heap.content_to_extend(growth.list);
      if (content.sequence->gap_index != growth.items_before ||
          content.sequence->size != growth.items_before + 1)
        continue;
      std::vector<Value> items(content.items().begin(), content.items().end());
      items.back() =
          gap(world_, items.back().gap->element, multiply(world_, count, Value::number(growth.added)));
      world_.heap.set_content(growth.list, tuple(world_, items));
    }
  }

  bool is_dead_variable(const Heap::Change& change) const {
    const Frame& frame = *run_.frame;
    return change.object == frame.scope && frame.scope != frame.globals && !frame.scope_escapes &&
           !is_carried(syntax_, change.name);
  }

  // Whether the next pass would do the same, whatever this cell holds.
  bool is_unread(const Heap::Change& change, const Round& round) const {
    if (is_new_variable(change)) return true;
    if (!round.has_no_exit) return false;
    if (change.name == "__spoiled__"_name) return round.missed_no_attribute;
    return is_list_content(change) ? !world_.heap.content_may_be_read_since(change.object, round.head)
                                   : is_dead_variable(change);
  }

  // Makes what the passes so far have added to a list stand for the items of any pass, if that can be done.
  bool generalise(Value& content, const Round& round) {
    if (!flag_varying(world_, content, round.since, round.loop_start)) return false;
    content = renewed_item(world_, content, round.loop_start);
    return true;
  }

  // Joins the state after a pass into the state before it. Returns whether that added nothing that is read.
  bool widen(const Heap::Changes& changes, const Round& round) {
    ShortList<bool, 32> unread;  // Found first, since joining reads.
    for (const Heap::Change& change : changes) unread.push_back(is_unread(change, round));
    bool stable = true;
    for (std::size_t index = 0; index < changes.size(); ++index) {
      const Heap::Change& change = changes[index];
      const Value now = world_.heap.current(change);
      const bool is_content = change.name.empty();
      const bool is_list = is_list_content(change);
      Value joined = is_list      ? join_items(world_, change.before, now)
                     : is_content ? merge_content(world_, change.object->layout, {}, change.before, now)
                                  : join(world_, change.before, now);
      const bool is_general = !is_list || generalise(joined, round);
      const bool covered = (unread[index] && is_general && !round.gives_up) ||
                           subsumes(world_, change.before, now, round.since);
      stable = stable && (covered || (unread[index] && is_general));
      if (round.gives_up && !covered)
        joined =
            is_content ? without_contents(world_, *change.object, joined) : unknown(world_, Reason::Merged);
      world_.heap.set(change.object, change.name, joined);
      ++run_.steps;
    }
    return stable;
  }

  Run& run_;
  World& world_;
  const Node& syntax_;
  std::size_t base_;
  std::uint64_t first_step_;
};

bool may_stop_early(const Node* statement) {
  if (statement == nullptr) return false;
  const Node& target = (*statement)[0];
  const Node& counter = target.is(NodeKind::Tuple) && target.child_count > 0 ? target[0] : target;
  return counter.is(NodeKind::Identifier) && !selects_by((*statement)[2], counter.name);
}

bool loop_over_range(Run& run, Loop& loop, const Node* statement, const Value& range,
                     FunctionRef<void(const Value&)> body) {
  World& world = run.world;
  const Value start = as_size(world, range.items()[0]);
  const Value step = as_size(world, range.items()[2]);
  const Value count = as_size(world, call_special(run, range, "__len__"_name));
  if (!start.present() || !step.present() || !count.present()) return false;
  const auto at = [&](const Value& index) { body(add(world, start, multiply(world, index, step))); };
  if (count.is(Kind::Int)) {
    loop.unroll(count.integer, may_stop_early(statement), at);
  } else {
    loop.repeat(count, [&] { at(fresh_size(world)); });
  }
  return true;
}

// Layers of different kinds have no useful join, so a loop over them is unrolled whatever it costs.
bool are_alike(World& world, Values items) {
  const Value element = any_item(world, items);
  const auto is_vague = [](const Value& value) { return value.is(Kind::Unknown) || value.is(Kind::Choice); };
  return !is_vague(element) && (!element.is(Kind::Tuple) || std::ranges::none_of(element.items(), is_vague));
}

// The element of a gap stands for many objects, so what one pass does to it must not reach the next.
class FreshElement {
 public:
  FreshElement(World& world, const Value& element) : world_(world) { remember(element, 0); }

  void reset() const {
    for (const auto& [object, content] : contents_) {
      if (!identical(world_.heap.content(object), content)) world_.heap.set_content(object, content);
    }
  }

 private:
  static constexpr int kMaxDepth = 4;

  void remember(Value value, int depth) {
    if (has_layout(value, Layout::Tensor) || has_layout(value, Layout::List) ||
        has_layout(value, Layout::Dict)) {
      contents_.emplace_back(value.object, world_.heap.content(value.object));
      value = contents_.back().second;
    }
    if (!value.is(Kind::Tuple) || depth == kMaxDepth) return;
    for (const Value& item : value.items()) remember(item, depth + 1);
  }

  World& world_;
  std::vector<std::pair<const Object*, Value>> contents_;
};

void loop_over(Run& run, Loop& loop, const Node* statement, const Value& iterable,
               FunctionRef<void(const Value&)> body) {
  World& world = run.world;
  if (iterable.is(Kind::Range) && loop_over_range(run, loop, statement, iterable, body)) return;
  Value all = guarded(run, [&] { return iterate(run, iterable); });
  if (!all.is(Kind::Tuple)) all = iterate(run, all);
  const auto some_of = [&](const Value& element) {
    body(element.is(Kind::Unknown) ? derived(world, element) : element);
  };
  bool may_summarise = all.items().size() > kManyItems && may_stop_early(statement);
  for (Values items = all.items(); !items.empty() && run.alive;) {
    const Value item = items.front();
    const auto differs = [&](const Value& other) { return !identical(item, other); };
    const auto same = static_cast<std::size_t>(std::ranges::find_if(items, differs) - items.begin());
    if (item.is(Kind::Gap)) {
      const FreshElement fresh(world, item.gap->element);
      loop.repeat(item.gap->length, [&] {
        fresh.reset();
        some_of(item.gap->element);
      });
      // A loop that counts its way to a `break` may never see what follows, such as a short last batch.
      if (items.size() == 2 && run.alive && loop.may_have_left()) {
        fresh.reset();
        return loop.pass([&] { body(select(world, undecided(world), item.gap->element, items.back())); });
      }
    } else if (same > kAlwaysUnrolled) {
      loop.unroll(static_cast<std::int64_t>(same), statement != nullptr, [&](const Value&) { body(item); });
    } else if (items.size() > kAlwaysUnrolled && loop.is_over_budget() && are_alike(world, items)) {
      const Value element = any_item(world, items);
      return loop.repeat(length_of(world, tuple(world, items)), [&] { some_of(element); });
    } else if (!may_summarise || items.size() <= kManyItems) {
      loop.pass([&] { body(item); });
    } else if (loop.pass_repeats([&] { body(item); })) {
      // The last item, such as a short batch, still has a pass of its own.
      const Values middle = items.subspan(1, items.size() - 2);
      may_summarise = false;
      if (are_alike(world, middle)) {
        const Value element = any_item(world, middle);
        loop.summarise([&] { some_of(element); }, length_of(world, tuple(world, middle)));
        items = items.last(1);
        continue;
      }
    }
    items = items.subspan(same > kAlwaysUnrolled ? same : 1);
  }
  // A list that the body appended to, such as a queue of work, has more passes to give.
  if (!run.alive || !has_layout(iterable, Layout::List) || iterable.object->type != nullptr) return;
  if (world.heap.content(iterable.object).items().size() <= all.items().size()) return;
  loop.summarise([&] { some_of(any_item(world, world.heap.content(iterable.object).items())); }, {});
}

}  // namespace

void for_each_item(Run& run, const Node& clause, const Value& iterable,
                   FunctionRef<void(const Value&)> body) {
  Loop loop(run, clause);
  loop_over(run, loop, nullptr, iterable, body);
}

void execute_for(Run& run, const Node& statement) {
  Value iterable = evaluate(run, statement[1]);
  if (statement.has(Node::kAsync)) iterable = unknown(run.world);
  Loop loop(run, statement);
  GraphFlow graph(run, statement);
  const auto body = [&](const Value& item) {
    graph.loop_pass([&] {
      assign(run, statement[0], item, false);
      execute(run, statement[2]);
    });
  };
  {
    const AtNode at(run, statement[1]);
    loop_over(run, loop, &statement, iterable, body);
  }
  loop.finish(statement[3]);
}

void execute_while(Run& run, const Node& statement) {
  const Node& test = statement[0];
  Loop loop(run, statement);
  GraphFlow graph(run, statement);
  const auto body = [&] { graph.loop_pass([&] { execute(run, statement[1]); }); };
  for (std::int64_t passes = 0; run.alive; ++passes) {
    const Snapshot before_test = take_snapshot(run);
    const Value holds = decide(run.world, evaluate_condition(run, test));
    const bool unrolls =
        holds.is(Kind::Bool) && (holds.is_false() || (passes < kMaxUnrolledPasses && !loop.is_over_budget()));
    if (!unrolls && run.alive) restore(run, before_test);
    release(run, before_test);
    if (unrolls && holds.is_false()) break;
    if (unrolls) {
      loop.pass(body);
      continue;
    }
    // The test is made once more on the summary, where it must fail for the loop to end.
    const auto demand = [&](bool truth) {
      const Value now = decide(run.world, evaluate_condition(run, test));
      const Value wanted = truth ? now : negation(now);
      if (wanted.is_false()) run.alive = false;
      assume(run.world, wanted);
    };
    loop.summarise(
        [&] {
          demand(true);
          body();
        },
        {});
    if (run.alive) demand(false);
    break;
  }
  loop.finish(statement[2]);
}

}  // namespace tensorls
