#include "analysis/entries/compiler_notes.h"

namespace tensorls {
namespace {

// The compiler's name and what tracing means there; None for a function that is exempt; or Absent.
Value mark_of(Run& run, const Object* function) {
  return resolve(run.world, run.world.heap.get(function, "__dialect__"_name));
}

Value innermost_mark(Run& run) {
  for (const Frame* frame = run.frame; frame != nullptr; frame = frame->caller) {
    if (frame->function == nullptr || frame->in_catalog()) continue;
    if (const Value mark = mark_of(run, frame->function); mark.present()) return mark;
  }
  return {};
}

}  // namespace

void CompilerNotes::add(const Place& place, const Value& mark, bool is_traced) {
  if (!mark.is(Kind::Tuple) || mark.items().size() != 2) return;
  const Value& compiler = mark.items()[0];
  const Value& about_tracing = mark.items()[1];
  if (!compiler.is(Kind::Str) || !about_tracing.is(Kind::Str)) return;
  Mark& known = marks_.try_emplace(place.node, Mark{place, compiler.name()}).first->second;
  if (is_traced && known.compiler == compiler.name()) known.about_tracing = about_tracing.name();
}

void CompilerNotes::note_running(Run& run, const Place& place, const Value& value) {
  const TensorType* tensor = tensor_of(run.world, value);
  add(place, innermost_mark(run), tensor != nullptr && (*tensor)[TensorField::Traced].is_true());
}

void CompilerNotes::note_definition(Run& run, const Object* definition) {
  if (definition->layout != Layout::Function) return;
  const Place& place = definition->function_info->place;
  if (place.node->is(NodeKind::FunctionDef))
    add({place.body, &(*place.node)[0]}, mark_of(run, definition), false);
}

std::vector<PlacedNote> CompilerNotes::finish() const {
  std::vector<PlacedNote> notes;
  for (const auto& [node, mark] : marks_) {
    notes.push_back({mark.place, "Compiled by " + mark.compiler.str() + "."});
    if (!mark.about_tracing.empty()) notes.push_back({mark.place, mark.about_tracing.str()});
  }
  return notes;
}

}  // namespace tensorls
