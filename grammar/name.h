#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace tensorls {

// An interned string. Ids depend on thread timing, so nothing may be ordered by them.
class Name {
 public:
  constexpr Name() = default;  // The empty string.
  explicit Name(std::string_view text);

  std::string_view text() const { return entry().text; }
  std::uint64_t text_hash() const { return entry().hash; }  // The same in every run.
  std::string str() const { return std::string(text()); }
  constexpr std::uint32_t id() const { return id_; }
  constexpr bool empty() const { return id_ == 0; }
  friend constexpr bool operator==(Name, Name) = default;

 private:
  friend class NameTable;
  static constexpr std::uint32_t kChunkBits = 12;
  static constexpr std::uint32_t kChunkSize = 1U << kChunkBits;

  struct Entry {
    std::string_view text;
    std::uint64_t hash;
  };
  static constexpr Entry kEmpty{"", 0};
  // Chunks never move, and whoever holds an id has seen its entry written.
  static std::array<Entry*, std::size_t{1} << (32 - kChunkBits)> chunks_;

  static Entry& entry_of(std::uint32_t id) { return chunks_[id >> kChunkBits][id % kChunkSize]; }
  const Entry& entry() const { return id_ == 0 ? kEmpty : entry_of(id_); }

  std::uint32_t id_ = 0;
};

template <std::size_t Size>
struct NameLiteral {
  constexpr NameLiteral(const char (&literal)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) text[i] = literal[i];
  }
  char text[Size]{};
};

template <NameLiteral Literal>
inline const Name kInterned(Literal.text);

// "forward"_name interns its text before `main` starts, so the initialiser of a global cannot use it.
template <NameLiteral Literal>
Name operator""_name() {
  return kInterned<Literal>;
}

}  // namespace tensorls

template <>
struct std::hash<tensorls::Name> {
  std::size_t operator()(tensorls::Name name) const noexcept { return name.id(); }
};
