#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "grammar/syntax_tree.h"

namespace tensorls {

struct Choice;
struct Gap;
struct Method;
struct Native;
struct Object;
struct Opaque;
struct Polynomial;
struct Predicate;
struct Sequence;
struct TensorType;

struct Place {
  const Body* body = nullptr;
  const Node* node = nullptr;

  explicit operator bool() const { return node != nullptr; }
  friend bool operator==(const Place&, const Place&) = default;
};

// Where a number came from, and what the code first called it.
struct Origin {
  Name label;
  Place place;
};

// From strongest to weakest. A result has the weakest of what it depends on.
enum class Provenance : std::uint8_t {
  Certain,
  Default,   // The command line could change it.
  Assumed,   // A setting or environment variable taken to be unset, or the subject of an undecided test.
  Invented,  // Made up for a function that nothing calls.
};

enum class Kind : std::uint8_t {
  Absent,   // No value: a missing attribute, key or argument.
  Unknown,  // opaque
  None,
  Ellipsis,
  NotImplemented,
  Bool,        // integer
  Test,        // An undecided bool: predicate, negated.
  Int,         // integer
  Symbolic,    // An int that is no constant: polynomial.
  Float,       // real
  AnyFloat,    // opaque
  AnyComplex,  // opaque
  Str,         // text()
  AnyStr,      // opaque
  AnyBytes,    // opaque
  Tuple,       // sequence; tuple_class for a named tuple or a shape
  Slice,       // sequence of start, stop, step
  Range,       // sequence of start, stop, step
  Gap,         // gap. Only inside a sequence, and at most once there: any number of items.
  Choice,      // choice
  Object,      // object
  Method,      // method
  Native,      // native
  TensorType,  // tensor_type. Only as the content of a tensor object.
  Redirect,    // Only in a scope: the name is `global` (integer 0) or `nonlocal` (1).
};

// Cheap to copy, and what it points to is immutable and lives in an arena. It is two words, so that functions
// return it in registers.
class Value {
  // From the lowest byte up: the kind, the provenance with `negated`, and the address of the origin or class.
  std::uint64_t head_ = 0;

 public:
  union {
    std::int64_t integer = 0;
    double real;
    const Choice* choice;
    const Gap* gap;
    const Method* method;
    const Native* native;
    const Object* object;
    const Opaque* opaque;
    const Polynomial* polynomial;
    const Predicate* predicate;
    const Sequence* sequence;
    const TensorType* tensor_type;
  };

  static Value of(Kind kind) {
    Value value;
    value.set_kind(kind);
    return value;
  }
  static Value none() { return of(Kind::None); }
  static Value boolean(bool truth) { return with(Kind::Bool, std::int64_t{truth}); }
  static Value number(std::int64_t number) { return with(Kind::Int, number); }
  static Value floating(double number) { return with(Kind::Float, number); }
  static Value of(const Object* object) { return with(Kind::Object, object); }
  static Value of(const Native* native) { return with(Kind::Native, native); }
  static Value of(const Choice* choice) { return with(Kind::Choice, choice); }
  static Value of(const Gap* gap) { return with(Kind::Gap, gap); }
  static Value of(const Method* method) { return with(Kind::Method, method); }
  static Value of(const Predicate* predicate) { return with(Kind::Test, predicate); }
  static Value of(const Polynomial* size) { return with(Kind::Symbolic, size); }
  static Value of(const TensorType* type) { return with(Kind::TensorType, type); }
  static Value of(Kind kind, const Opaque* opaque) { return with(kind, opaque); }
  static Value of(Kind kind, const Sequence* sequence) { return with(kind, sequence); }
  static Value string(Name text) { return with(Kind::Str, std::int64_t{text.id()}); }

  Kind kind() const { return static_cast<Kind>(head_ & kKindBits); }
  Provenance provenance() const { return static_cast<Provenance>((head_ & kProvenanceBits) >> 8U); }
  bool negated() const { return (head_ & kNegatedBit) != 0; }
  const Origin* origin() const { return address<Origin>(); }       // Int, Symbolic and Unknown.
  const Object* tuple_class() const { return address<Object>(); }  // Tuple.
  // Empty unless it is a Str.
  Name name() const {
    return is(Kind::Str) ? std::bit_cast<Name>(static_cast<std::uint32_t>(integer)) : Name();
  }

  void set_kind(Kind kind) { set(kKindBits, static_cast<std::uint64_t>(kind)); }
  void set_provenance(Provenance provenance) {
    set(kProvenanceBits, static_cast<std::uint64_t>(provenance) << 8U);
  }
  void set_negated(bool negated) { set(kNegatedBit, negated ? kNegatedBit : 0); }
  void set_origin(const Origin* origin) { set_address(origin); }
  void set_tuple_class(const Object* type) { set_address(type); }

  bool is(Kind other) const { return kind() == other; }
  template <typename... Kinds>
  bool is_any(Kinds... kinds) const {
    return (((1U << static_cast<unsigned>(kinds)) | ...) >> static_cast<unsigned>(kind()) & 1U) != 0;
  }
  bool present() const { return !is(Kind::Absent); }
  bool is_true() const { return is(Kind::Bool) && integer != 0; }
  bool is_false() const { return is(Kind::Bool) && integer == 0; }
  bool is_int() const { return is(Kind::Int) || is(Kind::Symbolic); }
  bool is_opaque() const {
    return is_any(Kind::Unknown, Kind::AnyFloat, Kind::AnyComplex, Kind::AnyStr, Kind::AnyBytes);
  }
  bool has_origin() const { return (is_int() || is(Kind::Unknown)) && origin() != nullptr; }
  std::string_view text() const { return name().text(); }
  std::span<const Value> items() const;  // Tuple, Slice and Range.

  Value weakened(Provenance other) const {
    Value value = *this;
    value.set(kProvenanceBits, std::max(head_ & kProvenanceBits, static_cast<std::uint64_t>(other) << 8U));
    return value;
  }

 private:
  static constexpr std::uint64_t kKindBits = 0xFF;
  static constexpr std::uint64_t kProvenanceBits = 0x300;
  static constexpr std::uint64_t kNegatedBit = 0x400;
  static constexpr unsigned kAddressShift = 16;  // Allocators give addresses of at most 48 bits.

  template <typename Payload>
  static Value with(Kind kind, Payload payload) {
    Value value = of(kind);
    value.integer = std::bit_cast<std::int64_t>(payload);
    return value;
  }
  void set(std::uint64_t bits, std::uint64_t to) { head_ = (head_ & ~bits) | to; }
  void set_address(const void* address) {
    set(~std::uint64_t{0} << kAddressShift, std::bit_cast<std::uint64_t>(address) << kAddressShift);
  }
  template <typename T>
  const T* address() const {
    return std::bit_cast<const T*>(head_ >> kAddressShift);
  }
};

using Values = std::span<const Value>;

struct Sequence {
  // Sequences that grow by appending share one buffer; only the longest may extend it.
  struct Growth {
    std::uint32_t owner;
    std::uint32_t used;
    std::uint32_t capacity;
  };

  const Value* items = nullptr;
  std::uint32_t size = 0;
  std::int32_t gap_index = -1;
  Growth* growth = nullptr;

  bool exact() const { return gap_index < 0; }
};

inline Values Value::items() const { return {sequence->items, sequence->size}; }

// A run of items, or of axes, whose count is not a known number.
struct Gap {
  Value element;  // Stands for each of them. For axes it is Unknown.
  Value length;  // An int, at least 0. Two gaps of a shape are the same axes when their lengths are the same.
};

// `when_true` if the predicate holds, else `when_false`. Every union of types is one.
struct Choice {
  const Predicate* predicate;
  Value when_true;
  Value when_false;
  std::uint32_t alternatives;
};

struct Method {
  Value function;
  Value self;
};

enum class Reason : std::uint8_t {
  Unsupported,   // The analysis does not model this.
  Parameter,     // Nothing calls the function.
  Unresolved,    // An import or a name was not found.
  Uncatalogued,  // The catalog does not describe this member of a framework.
  RunTimeData,   // It depends on data, files or the environment.
  Merged,        // Branches or passes of a loop disagree.
  Fault,         // The operation that should give it fails.
  TooComplex,    // A budget ran out.
};

// A value of which little is known. Equal ids are the same value, so tests of it agree with each other.
struct Opaque {
  std::uint64_t id;
  Reason reason;
  Name subject;  // What was missing, for the explanation.
  Place place;   // Where knowledge was lost.
  // If it is a number at all, it is numerator / denominator. So `dim * 3` of an unknown `dim` is a size.
  const Polynomial* numerator = nullptr;
  std::int64_t denominator = 1;
  std::uint32_t order = 0;  // Where it came among the symbols, if that is recorded.
};

}  // namespace tensorls
